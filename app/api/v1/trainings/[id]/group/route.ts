import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getGroupView } from "#lib/server/training/views/group-view.ts";

export const GET = handle(OPERATIONS.getGroup, ({ store, id, query }) =>
  getGroupView(store.read, id, query),
);
