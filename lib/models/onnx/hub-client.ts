import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import { unavailable } from "./model-files.ts";

const LISTING_TIMEOUT_MS = 15_000;

/** A repository at one commit. */
export const Listing = z.object({
  sha: z.string().regex(/^[0-9a-f]{40}$/),
  siblings: z.array(z.object({ rfilename: z.string(), size: z.number().optional() })),
});
export type Listing = z.infer<typeof Listing>;
export type HubFile = Listing["siblings"][number];

export async function fetchListing(
  model: string,
  revision: string,
  signal?: AbortSignal,
): Promise<Listing> {
  const timeout = AbortSignal.timeout(LISTING_TIMEOUT_MS);
  try {
    const route = `api/models/${model}/revision/${encodeURIComponent(revision)}?blobs=true`;
    const response = await get(route, signal ? AbortSignal.any([signal, timeout]) : timeout);
    refuseFailure(response, revision === "main" ? model : `${model} at ${revision}`);
    return Listing.parse(await response.json());
  } catch (error) {
    throwIfCancelled(signal);
    throw explain(error, `Could not look up ${model} on the Hugging Face Hub`);
  }
}

export interface Download {
  model: string;
  commit: string;
  file: HubFile;
  destination: string;
  signal?: AbortSignal;
  onBytes: (count: number) => void;
}

export async function openHubFile(
  { model, commit, name }: { model: string; commit: string; name: string },
  signal: AbortSignal | undefined,
): Promise<Response> {
  try {
    const response = await get(`${model}/resolve/${commit}/${name}`, signal);
    refuseFailure(response, `${name} of ${model}`);
    return response;
  } catch (error) {
    throw explain(error, `Could not download ${name} of ${model}`);
  }
}

/** The destination appears only when it is whole. */
export async function download(job: Download): Promise<void> {
  const { model, commit, file, destination, signal, onBytes } = job;
  const partial = `${destination}.${randomUUID()}.part`;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    let received = 0;
    for await (const chunk of chunks) {
      received += chunk.length;
      onBytes(chunk.length);
      yield chunk;
    }
    if (received !== (file.size ?? received))
      throw new Error(`${received} of ${file.size} bytes came`);
  }
  try {
    const response = await openHubFile({ model, commit, name: file.rfilename }, signal);
    await mkdir(path.dirname(destination), { recursive: true });
    const body = Readable.fromWeb(response.body as ReadableStream);
    await pipeline(body, counted, createWriteStream(partial, { flush: true }), { signal });
    await rename(partial, destination);
  } catch (error) {
    await rm(partial, { force: true });
    throwIfCancelled(signal);
    throw explain(error, `Could not download ${file.rfilename} of ${model}`);
  }
}

/** `fetch` drops the token when the Hub redirects to another host. */
function get(route: string, signal: AbortSignal | undefined): Promise<Response> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const token = process.env.HF_TOKEN?.trim();
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  return fetch(`${hub}/${route}`, { headers, signal });
}

function refuseFailure({ ok, status }: Response, subject: string): void {
  if (ok) return;
  // The Hub answers 401 for a repository that does not exist, so as not to reveal private ones.
  if (![401, 403, 404].includes(status)) throw new Error(`HTTP ${status}`);
  throw unavailable(
    `The Hugging Face Hub has no ${subject} that you may read (HTTP ${status}). Check the id, ` +
      "give a folder's full path, or set HF_TOKEN for a private or gated model.",
  );
}

function explain(cause: unknown, whatFailed: string): TomscopeError {
  if (isTomscopeError(cause)) return cause;
  const reason = oneLine(rootMessage(cause));
  const advice = "Try again when online, or give a local folder.";
  return new TomscopeError("unreachable", `${whatFailed}: ${reason}. ${advice}`, { cause });
}
