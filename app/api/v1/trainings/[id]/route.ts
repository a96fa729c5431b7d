import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { shownTo } from "#lib/server/runs/list-runs.ts";
import { getTraining } from "#lib/server/training/stored-training.ts";

export const GET = handle(OPERATIONS.getTraining, async ({ store, viewer, id }) =>
  shownTo(viewer, await getTraining(store.read, id)),
);
