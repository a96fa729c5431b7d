import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { compareStoredRuns } from "#lib/server/runs/compare-stored.ts";

export const GET = handle(OPERATIONS.compareRuns, ({ store, query }) =>
  compareStoredRuns(store.read, query.run),
);
