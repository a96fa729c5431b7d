import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getRun, shownTo } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.getRun, async ({ store, viewer, id }) =>
  shownTo(viewer, await getRun(store.read, id)),
);
