import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getMethodResults } from "#lib/server/method-comparison/comparison-results.ts";
import { shownTo } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.getMethodResults, async ({ store, viewer, id }) => {
  const results = await getMethodResults(store.read, id);
  const trained = results.trained.map((arm) => ({
    ...arm,
    training: shownTo(viewer, arm.training),
  }));
  return { ...results, trained };
});
