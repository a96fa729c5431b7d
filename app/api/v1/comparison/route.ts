import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { readComparison } from "#lib/server/reads/figures.ts";

export const GET = handle(OPERATIONS.compareRuns, ({ store, query }) =>
  readComparison(store, query.run),
);
