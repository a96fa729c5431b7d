import { pageFrom } from "#lib/query/paging.ts";
import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listRuns, shownTo } from "#lib/server/runs/list-runs.ts";
import { startRun } from "#lib/server/runs/start-run.ts";

export const GET = handle(OPERATIONS.listRuns, async ({ store, viewer, query }) => {
  const listed = (await listRuns(store.read)).filter((run) => query.archived || !run.archived);
  const runs = listed.map((run) => shownTo(viewer, run));
  return pageFrom(runs, query);
});

export const POST = handle(OPERATIONS.startRun, ({ store, body }) => startRun(store, body));
