import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.getRun, ({ store, id }) => getRun(store.read, id));
