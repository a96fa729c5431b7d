import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listLinkedShares, startShare } from "#lib/server/share/stored-share.ts";

export const GET = handle(OPERATIONS.listShares, async ({ store, request }) => ({
  items: await listLinkedShares(store, request),
}));

export const POST = handle(OPERATIONS.startShare, ({ store, body }) => startShare(store, body));
