import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listTraces } from "#lib/server/traces/browse.ts";

export const GET = handle(OPERATIONS.listTraces, ({ store, filter, query }) =>
  listTraces(store, filter, query),
);
