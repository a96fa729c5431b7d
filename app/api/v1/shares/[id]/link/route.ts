import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { linkShare } from "#lib/server/share/stored-share.ts";

export const POST = handle(OPERATIONS.linkShare, ({ store, id, request }) =>
  linkShare(store, id, request),
);
