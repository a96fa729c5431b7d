import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteRuns } from "#lib/server/manage/delete.ts";

export const DELETE = handle(OPERATIONS.deleteDemo, ({ store, query }) =>
  deleteRuns(store, "demo", "", query.labels),
);
