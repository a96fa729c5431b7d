import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import { type Endpoint, Sampling } from "#lib/schema/model.ts";
import type { JudgeRequest } from "#lib/schema/models/judge.ts";
import {
  type ChosenModel,
  chooseModel,
  queueJob,
  type RepeatableJob,
  withModel,
  workThrough,
} from "#lib/server/jobs/model-job.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { unlessRefused } from "#lib/server/runs/run-answers.ts";
import type { Prisma, Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findTrace, toRow } from "#lib/server/traces/stored-trace.ts";
import { respondentOf } from "#lib/strategies/answer-item.ts";
import { judgeName, judgeTrace } from "#lib/strategies/judge.ts";
import { hasLabelled, saveJudgement } from "./stored-judgement.ts";

interface JudgePlan extends ChosenModel<JudgeRequest> {
  runId: string;
}

export function judgeJobId(runId: string): string {
  return contentId("judge", runId);
}

/** Labelled ones come first, so that no label of the judge's is ever without its agreement. */
async function tracesToJudge(db: Db, runId: string, limit: number): Promise<string[]> {
  const first = (where: Prisma.TraceWhereInput) =>
    db.trace.findMany({
      where: { runId, ...where },
      select: { id: true },
      orderBy: { seq: "asc" },
      take: limit,
    });
  const labelled = await first({
    latestLabels: { some: { purpose: "label", label: { not: null } } },
    verdict: { not: "control" },
  });
  const unchecked = await first({ verdict: "unchecked" });
  return [...new Set([...labelled, ...unchecked].map(({ id }) => id))];
}

export async function planJudge(
  db: Db,
  runId: string,
  request: JudgeRequest,
  endpoint: Endpoint | null,
): Promise<RepeatableJob> {
  const { name } = await getRun(db, runId);
  if ((await tracesToJudge(db, runId, 1)).length === 0) {
    throw new TomscopeError("conflict", `${name} has no unchecked trace, and no labelled one.`);
  }
  const plan: JudgePlan = { ...chooseModel(request, endpoint), runId };
  return { id: judgeJobId(runId), kind: "judge", title: `Judge ${name}`, plan };
}

export function queueJudge(store: Store, runId: string, request: JudgeRequest): Promise<Job> {
  return store.write(async (tx) =>
    queueJob(tx, await planJudge(tx, runId, request, await findEndpoint(tx, request.endpoint))),
  );
}

/** Each judgement is on disk as soon as it is made, and only a trace without a label is asked again. */
export async function executeJudge(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const plan: JudgePlan = JSON.parse(job.requestJson);
  const ids = await tracesToJudge(store.read, plan.runId, plan.request.limit);
  const sampling = Sampling.parse(plan.request);
  await withModel(store, plan, hooks, (model) => {
    const attempt = unlessRefused(ids.length, model);
    return workThrough(ids, model, hooks, ["Judging", "traces"], async (id, signal) => {
      const trace = await findTrace(store.read, id);
      if (await hasLabelled(store.read, trace.seq, judgeName(model.facts))) return;
      const respondent = respondentOf({ model, sampling, seed: 0, signal });
      const judgement = await attempt(() => judgeTrace(toRow(trace), respondent, model.facts));
      if (judgement) await store.write((tx) => saveJudgement(tx, trace.seq, judgement));
    });
  });
}
