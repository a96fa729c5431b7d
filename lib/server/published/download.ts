import { writeFile } from "node:fs/promises";
import path from "node:path";
import pRetry from "p-retry";
import type { Response } from "undici";
import { readRange } from "#lib/formats/containers/bytes.ts";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import { connectionsTo } from "#lib/models/proxied-fetch.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import { formatCount } from "#lib/text/wording.ts";
import { MIRROR_VARIABLE } from "./address.ts";

export const DOWNLOAD_LIMITS = {
  maxBytes: 500e6,
  /** The longest wait for a reply, or for the reply's next bytes. */
  stallMs: 30_000,
  tries: 3,
  firstPauseMs: 1000,
};
type Limits = typeof DOWNLOAD_LIMITS;

export interface Download {
  url: URL;
  destination: string;
  signal: AbortSignal;
  onBytes(done: number, total: number | null, attempt: number): void;
}

const STALL_CODES = ["UND_ERR_CONNECT_TIMEOUT", "UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT"];
const BUSY_STATUSES = [408, 429];
const WEB_PAGE = /^\s*<(?:!doctype|html|head|body|meta|title|script|\?xml|!--)/i;
const LFS_POINTER = "version https://git-lfs.";
const OPENING_BYTES = 1024;

/** Fetches one file. Only an `unreachable` fault may pass, so only that is tried again. */
export async function download(job: Download, limits: Limits = DOWNLOAD_LIMITS): Promise<void> {
  const { url, destination, signal } = job;
  const dispatcher = await connectionsTo(url.href, limits.stallMs);
  const { fetch } = await import("undici");

  async function tryOnce(attempt: number): Promise<void> {
    job.onBytes(0, null, attempt);
    // Unpacked bytes can be held against the announced length.
    const headers = { "accept-encoding": "identity" };
    const response = await fetch(url, { dispatcher, headers, signal }).catch((cause: unknown) => {
      throw isStall(cause) ? stalled(url, limits, cause) : offline(url, cause);
    });
    requireSuccess(url, response);
    await writeFile(destination, readBody(response, job, attempt, limits));
  }

  try {
    await pRetry(tryOnce, {
      retries: limits.tries - 1,
      minTimeout: limits.firstPauseMs,
      shouldRetry: ({ error }) => isTomscopeError(error) && error.code === "unreachable",
      signal,
    });
  } finally {
    await dispatcher.destroy();
  }
  await refuseStandIn(url, destination);
}

function requireSuccess(url: URL, { ok, status }: Response): void {
  if (ok) return;
  if (status >= 500 || BUSY_STATUSES.includes(status)) {
    const message = `${url.host} cannot send ${nameOf(url)} now (HTTP ${status}). Try again later.`;
    throw new TomscopeError("unreachable", message);
  }
  if (status === 404) {
    throw new TomscopeError(
      "not-found",
      `There is no file at ${url} (HTTP 404). Its repository may have moved. Import a copy of the file, or set ${MIRROR_VARIABLE} to a server that has it.`,
    );
  }
  throw new TomscopeError(
    "forbidden",
    `${url} was refused (HTTP ${status}). Check that your network or proxy allows ${url.host}.`,
  );
}

async function* readBody(
  response: Response,
  { url, onBytes }: Download,
  attempt: number,
  limits: Limits,
): AsyncGenerator<Uint8Array> {
  const total = Number(response.headers.get("content-length")) || null;
  let done = 0;
  try {
    requireWithinLimit(url, total ?? 0, limits);
    for await (const chunk of response.body ?? []) {
      done += chunk.length;
      requireWithinLimit(url, done, limits);
      onBytes(done, total, attempt);
      yield chunk;
    }
  } catch (cause) {
    if (isTomscopeError(cause)) throw cause;
    if (isStall(cause)) throw stalled(url, limits, cause);
    const message = `${nameOf(url)} was cut short after ${formatCount(done)} bytes. Check your connection, and try again.`;
    throw new TomscopeError("unreachable", message, { cause });
  }
}

function requireWithinLimit(url: URL, bytes: number, { maxBytes }: Limits): void {
  if (bytes <= maxBytes) return;
  throw new TomscopeError(
    "too-large",
    `${url} is over the limit of ${maxBytes / 1e6} MB for a download. If it is the right file, download it yourself and import it.`,
  );
}

/** A network's sign-in page and a Git LFS pointer both arrive as successes. */
async function refuseStandIn(url: URL, file: string): Promise<void> {
  const opening = (await readRange({ path: file }, 0, OPENING_BYTES)).toString();
  if (WEB_PAGE.test(opening)) {
    throw new TomscopeError(
      "bad-file",
      `${url.host} sent a web page instead of ${nameOf(url)}. Your network or proxy may want you to sign in: open ${url} in a browser.`,
    );
  }
  if (opening.startsWith(LFS_POINTER)) {
    throw new TomscopeError(
      "bad-file",
      `${url} is only a Git LFS pointer. Clone its repository with git-lfs installed, and import the file from there.`,
    );
  }
}

function nameOf(url: URL): string {
  return decodeURIComponent(path.posix.basename(url.pathname));
}

function isStall(error: unknown): boolean {
  const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
  return STALL_CODES.includes(cause?.code ?? "");
}

function stalled(url: URL, { stallMs }: Limits, cause: unknown): TomscopeError {
  const message = `${url.host} sent nothing of ${nameOf(url)} for ${stallMs / 1000} seconds. Check your connection, and try again.`;
  return new TomscopeError("unreachable", message, { cause });
}

function offline(url: URL, cause: unknown): TomscopeError {
  const message = `${url.host} cannot be reached (${oneLine(rootMessage(cause))}). Check that you are online. Behind a proxy, set HTTPS_PROXY.`;
  return new TomscopeError("unreachable", message, { cause });
}
