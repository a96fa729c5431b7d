import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getTrace } from "#lib/server/traces/browse.ts";

export const GET = handle(OPERATIONS.getTrace, ({ store, id }) => getTrace(store, id));
