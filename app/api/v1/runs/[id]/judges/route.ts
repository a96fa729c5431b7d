import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { queueJudge } from "#lib/server/judge/execute-judge.ts";
import { getJudges } from "#lib/server/judge/judge-results.ts";
import { shownTo } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.getJudges, async ({ store, id, viewer }) =>
  shownTo(viewer, await getJudges(store.read, id)),
);

export const POST = handle(OPERATIONS.startJudge, ({ store, id, body }) =>
  queueJudge(store, id, body),
);
