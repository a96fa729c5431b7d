import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteShare, getShare } from "#lib/server/share/stored-share.ts";

export const GET = handle(OPERATIONS.getShare, ({ store, id, request }) =>
  getShare(store, id, request),
);

export const DELETE = handle(OPERATIONS.deleteShare, ({ store, id }) => deleteShare(store, id));
