import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";

export const GET = handle(OPERATIONS.getStudyResults, ({ store, id }) =>
  getStudyResults(store.read, id),
);
