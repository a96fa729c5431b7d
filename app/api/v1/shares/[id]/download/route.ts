import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { downloadShare } from "#lib/server/share/download-share.ts";
import { getShare, siteOf } from "#lib/server/share/stored-share.ts";

export const GET = handle(OPERATIONS.downloadShare, async ({ store, id, request, query }) =>
  downloadShare(await getShare(store, id, request), siteOf(store, id), query),
);
