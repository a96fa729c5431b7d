import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listComparisons } from "#lib/server/method-comparison/stored-comparison.ts";

export const GET = handle(OPERATIONS.listMethodComparisons, async ({ store, query }) =>
  pageFrom(await listComparisons(store.read), query),
);
