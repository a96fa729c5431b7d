import { json } from "node:stream/consumers";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";

const MEGABYTE = 1024 ** 2;
const MAX_JSON_BYTES = 32 * MEGABYTE;
const MAX_STRANGERS_BYTES = MEGABYTE;

/** A request's bytes, refused as soon as they are known to pass the limit. */
export async function* limitedBody(request: Request, limit: number): AsyncIterable<Uint8Array> {
  const tooLarge = new TomscopeError(
    "too-large",
    `This route takes at most ${limit / MEGABYTE} MB in one request.`,
  );
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge;
  let received = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    received += chunk.length;
    if (received > limit) throw tooLarge;
    yield chunk;
  }
}

export async function jsonBody(request: Request, { role }: Viewer): Promise<unknown> {
  const limit = role === null ? MAX_STRANGERS_BYTES : MAX_JSON_BYTES;
  try {
    return await json(limitedBody(request, limit));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new TomscopeError("invalid-request", `The body is not JSON: ${error.message}`);
  }
}
