import { OPERATIONS } from "#lib/schema/operations.ts";
import { getDataset } from "#lib/server/datasets/datasets.ts";
import { handle } from "#lib/server/http/handle.ts";
import { changeDataset } from "#lib/server/manage/change.ts";
import { deleteRuns } from "#lib/server/manage/delete.ts";

export const GET = handle(OPERATIONS.getDataset, ({ store, id }) => getDataset(store.read, id));

export const PATCH = handle(OPERATIONS.changeDataset, ({ store, id, body }) =>
  changeDataset(store, id, body),
);

export const DELETE = handle(OPERATIONS.deleteDataset, ({ store, id, query }) =>
  deleteRuns(store, "datasets", id, query.labels),
);
