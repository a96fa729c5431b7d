import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getChunk, reportChunk } from "#lib/server/workers/stored-chunk.ts";

export const GET = handle(OPERATIONS.getChunk, ({ store, id }) => getChunk(store.read, id));
export const PUT = handle(OPERATIONS.reportChunk, ({ store, id, body }) =>
  reportChunk(store, id, body),
);
