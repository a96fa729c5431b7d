import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getFollowView } from "#lib/server/training/views/follow-view.ts";

export const GET = handle(OPERATIONS.followQuestion, ({ store, id, query }) =>
  getFollowView(store.read, id, query.trace),
);
