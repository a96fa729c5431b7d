import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { listDatasets } from "#lib/server/datasets/datasets.ts";
import { startGeneration } from "#lib/server/datasets/generation.ts";
import { handle } from "#lib/server/http/handle.ts";

export const GET = handle(OPERATIONS.listDatasets, async ({ store, query }) => {
  const all = await listDatasets(store.read);
  const listed = all.filter((dataset) => query.archived || !dataset.archived);
  return pageFrom(listed, query);
});

export const POST = handle(OPERATIONS.generateDataset, ({ store, body }) =>
  startGeneration(store, body),
);
