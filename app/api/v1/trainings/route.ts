import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { shownTo } from "#lib/server/runs/list-runs.ts";
import { startTraining } from "#lib/server/training/start-training.ts";
import { listTrainings } from "#lib/server/training/stored-training.ts";

export const GET = handle(OPERATIONS.listTrainings, async ({ store, viewer, query }) => {
  const trainings = await listTrainings(store.read);
  return pageFrom(
    trainings.map((training) => shownTo(viewer, training)),
    query,
  );
});

export const POST = handle(OPERATIONS.startTraining, ({ store, body }) =>
  startTraining(store, body),
);
