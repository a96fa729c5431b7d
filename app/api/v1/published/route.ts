import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listPublished } from "#lib/server/published/list-published.ts";

export const GET = handle(OPERATIONS.listPublished, async ({ store, query }) =>
  pageFrom(await listPublished(store.read), query),
);
