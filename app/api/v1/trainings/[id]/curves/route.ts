import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { shownTo } from "#lib/server/runs/list-runs.ts";
import { getCurves } from "#lib/server/training/views/curves.ts";

export const GET = handle(OPERATIONS.getCurves, async ({ store, viewer, id }) => {
  const curves = await getCurves(store.read, id);
  return { ...curves, training: curves.training && shownTo(viewer, curves.training) };
});
