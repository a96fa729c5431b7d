import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listTrainingLogs } from "#lib/server/training/views/watched.ts";

export const GET = handle(OPERATIONS.listTrainingLogs, async ({ store, query }) =>
  pageFrom(await listTrainingLogs(store.read), query),
);
