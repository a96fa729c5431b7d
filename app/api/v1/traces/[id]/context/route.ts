import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getTraceContext } from "#lib/server/traces/browse.ts";

export const GET = handle(OPERATIONS.getTraceContext, ({ store, id, filter }) =>
  getTraceContext(store, id, filter),
);
