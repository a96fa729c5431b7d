import { type JudgedLabel, judgeAgreement } from "#lib/query/figures/judge-agreement.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { JudgeAgreement, RunJudges, TraceJudgements } from "#lib/schema/models/judge.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findTrace } from "#lib/server/traces/stored-trace.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { CLUSTER } from "../traces/cluster-sql.ts";
import { judgeJobId } from "./execute-judge.ts";
import { judgementsOf } from "./stored-judgement.ts";

/** Against the labels that stand now, so it follows every label that is given or changed. */
export async function agreementOf(db: Db, judge: string): Promise<JudgeAgreement> {
  const labels = await db.$queryRaw<JudgedLabel[]>`
    SELECT ${CLUSTER} AS story, l.annotator, l.label, j.label AS judged, r.verdictInView
    FROM Judgement j JOIN LatestLabel l ON l.traceSeq = j.traceSeq
      JOIN LabelRevision r ON r.id = l.revisionId
      JOIN Trace t ON t.seq = j.traceSeq JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE j.judge = ${plainText(judge)} AND l.purpose = 'label' AND l.label IS NOT NULL
      AND t.runId IN (SELECT id FROM Run WHERE NOT staged)
    ORDER BY t.seq, l.annotator`;
  return judgeAgreement(labels);
}

export async function getJudgements(db: Db, traceId: string): Promise<TraceJudgements> {
  const stored = await judgementsOf(db, [(await findTrace(db, traceId)).seq]);
  const items = stored.map(async ({ kind: _kind, trace: _trace, ...judgement }) => ({
    ...judgement,
    agreement: await agreementOf(db, judgement.judge),
  }));
  return { items: await Promise.all(items) };
}

type Judged = { judge: string; label: string | null; verdict: string; story: string };

function labelShares(judged: Judged[]): RunJudges["judges"][number]["labels"] {
  const unchecked = judged.filter(({ verdict }) => verdict === "unchecked");
  const shares = LabelValue.options.map((value) => [
    value,
    rateAmong(unchecked, ({ label }) => label === value),
  ]);
  return Object.fromEntries(shares);
}

export async function getJudges(db: Db, runId: string): Promise<RunJudges> {
  await getRun(db, runId);
  const judged = await db.$queryRaw<Judged[]>`
    SELECT j.judge, j.label, t.verdict, ${CLUSTER} AS story
    FROM Judgement j CROSS JOIN Trace t ON t.seq = j.traceSeq
      JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.runId = ${runId} ORDER BY j.judge, t.seq`;
  const judges = [...new Set(judged.map(({ judge }) => judge))].map(async (judge) => ({
    judge,
    agreement: await agreementOf(db, judge),
    labels: labelShares(judged.filter((one) => one.judge === judge)),
    unread: judged.filter((one) => one.judge === judge && one.label === null).length,
  }));
  const job = await db.job.findUnique({ where: { id: judgeJobId(runId) } });
  return {
    judges: await Promise.all(judges),
    unchecked: await db.trace.count({ where: { runId, verdict: "unchecked" } }),
    job: job && toJob(job),
  };
}
