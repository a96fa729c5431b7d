import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { changeRun } from "#lib/server/manage/change.ts";
import { deleteRuns } from "#lib/server/manage/delete.ts";
import { getRun, shownTo } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.getRun, async ({ store, viewer, id }) =>
  shownTo(viewer, await getRun(store.read, id)),
);

export const PATCH = handle(OPERATIONS.changeRun, ({ store, id, body }) =>
  changeRun(store, id, body),
);

export const DELETE = handle(OPERATIONS.deleteRun, ({ store, id, query }) =>
  deleteRuns(store, "runs", id, query.labels),
);
