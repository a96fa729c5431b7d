import { OPERATIONS } from "#lib/schema/operations.ts";
import { listRows } from "#lib/server/datasets/datasets.ts";
import { handle } from "#lib/server/http/handle.ts";

export const GET = handle(OPERATIONS.listDatasetRows, ({ store, id, filter, query }) =>
  listRows(store.read, id, filter, query),
);
