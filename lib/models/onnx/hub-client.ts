import { z } from "zod";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import { proxiedFetch } from "#lib/models/proxied-fetch.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import { unavailable } from "./model-files.ts";

const LISTING_TIMEOUT_MS = 15_000;
/** Long enough for a mirror that fetches a file only when it is first asked for. */
export const LONGEST_SILENCE_MS = 120_000;

/** A repository at one commit. This route lists every file at once, with no pages. */
export const Listing = z.object({
  sha: z.string().regex(/^[0-9a-f]{40}$/),
  siblings: z.array(z.object({ rfilename: z.string(), size: z.number().optional() })),
});
export type Listing = z.infer<typeof Listing>;

export interface HubFile {
  model: string;
  commit: string;
  name: string;
}

export async function fetchListing(
  model: string,
  revision: string,
  signal?: AbortSignal,
): Promise<Listing> {
  const timeout = AbortSignal.timeout(LISTING_TIMEOUT_MS);
  try {
    const route = `api/models/${model}/revision/${encodeURIComponent(revision)}?blobs=true`;
    const response = await get(route, signal ? AbortSignal.any([signal, timeout]) : timeout);
    requireSuccess(response, model, revision === "main" ? model : `${model} at ${revision}`);
    const listing = Listing.safeParse(await response.json().catch(() => null));
    if (listing.success) return listing.data;
    throw new Error("the reply is no list of files, and may be a network's sign-in page");
  } catch (error) {
    throwIfCancelled(signal);
    throw unreachable(error, `Could not look up ${model} on the Hugging Face Hub`);
  }
}

/** A server that cannot start at `firstByte` sends the whole file, with status 200 and not 206. */
export async function openHubFile(
  { model, commit, name }: HubFile,
  signal: AbortSignal | undefined,
  firstByte = 0,
): Promise<Response> {
  try {
    const range = firstByte > 0 ? { range: `bytes=${firstByte}-` } : undefined;
    const response = await get(`${model}/resolve/${commit}/${name}`, signal, range);
    requireSuccess(response, model, `${name} of ${model}`);
    return response;
  } catch (error) {
    throw unreachable(error, `Could not download ${name} of ${model}`);
  }
}

/** `fetch` drops the token when the Hub redirects to another host. */
async function get(
  route: string,
  signal: AbortSignal | undefined,
  headers: Record<string, string> = {},
): Promise<Response> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? "")) {
    const message =
      "The model is not in the cache, and HF_HUB_OFFLINE is set. Unset it to download.";
    throw new TomscopeError("unreachable", message);
  }
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const token = process.env.HF_TOKEN?.trim();
  const send = await proxiedFetch(hub, LONGEST_SILENCE_MS);
  return send(`${hub}/${route}`, {
    headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
    signal,
  });
}

function requireSuccess({ ok, status, headers }: Response, model: string, subject: string): void {
  if (ok) return;
  if (headers.get("x-error-code") === "GatedRepo") {
    throw unavailable(
      `${model} is gated. Accept its terms on its Hugging Face page, and set HF_TOKEN to a token of that account.`,
    );
  }
  // The Hub answers 401 for a repository that does not exist, so as not to reveal private ones.
  if ([401, 403, 404].includes(status)) {
    throw unavailable(
      `The Hugging Face Hub has no ${subject} that you may read (HTTP ${status}). Check the id, ` +
        "give a folder's full path, or set HF_TOKEN for a private model.",
    );
  }
  throw new TomscopeError(
    "unreachable",
    `The Hugging Face Hub cannot send ${subject} now (HTTP ${status}). Try again later.`,
  );
}

export function unreachable(cause: unknown, whatFailed: string): TomscopeError {
  if (isTomscopeError(cause)) return cause;
  const reason = oneLine(rootMessage(cause));
  const advice =
    "Check that you are online, set HTTPS_PROXY behind a proxy, or give a local folder.";
  return new TomscopeError("unreachable", `${whatFailed}: ${reason}. ${advice}`, { cause });
}
