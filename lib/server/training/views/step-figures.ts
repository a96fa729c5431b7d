import type { Verdict } from "#lib/schema/record.ts";
import type { StepFigures } from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";

/** SQLite's integers arrive as either. */
export type Whole = number | bigint;

type Sums = Record<"step" | "traces" | "right" | "graded", Whole> & {
  reward: number | null;
  words: number;
};

/** A run's rollouts step by step. SQLite adds them up, so no text is read. */
export async function stepFigures(db: Db, runId: string): Promise<StepFigures[]> {
  const sums = await db.$queryRaw<Sums[]>`
    SELECT r.step, count(*) AS traces, avg(r.reward) AS reward, avg(t.words) AS words,
      sum(t.outcome = 'right') AS "right", sum(t.outcome <> 'ungraded') AS graded
    FROM Rollout r CROSS JOIN Trace t ON t.seq = r.traceSeq
    WHERE r.runId = ${runId} GROUP BY r.step ORDER BY r.step`;
  const verdicts = await db.$queryRaw<{ step: Whole; verdict: Verdict; count: Whole }[]>`
    SELECT r.step, t.verdict, count(*) AS count
    FROM Rollout r CROSS JOIN Trace t ON t.seq = r.traceSeq
    WHERE r.runId = ${runId} GROUP BY r.step, t.verdict`;
  const parts = await db.$queryRaw<{ step: Whole; name: string; mean: number }[]>`
    SELECT r.step, part.key AS name, avg(part.value) AS mean
    FROM Rollout r, json_each(r.partsJson) part
    WHERE r.runId = ${runId} AND part.value IS NOT NULL GROUP BY r.step, part.key`;
  const spreads = await db.$queryRaw<Record<"step" | "groups" | "flat", Whole>[]>`
    SELECT step, count(*) AS groups, sum(isFlat) AS flat FROM (
      SELECT step, max(coalesce(reward, advantage)) = min(coalesce(reward, advantage)) AS isFlat
      FROM Rollout WHERE runId = ${runId} AND groupKey IS NOT NULL
      GROUP BY step, groupKey HAVING count(coalesce(reward, advantage)) > 1)
    GROUP BY step`;

  const byStep = new Map<number, StepFigures>();
  for (const { step, traces, reward, words, right, graded } of sums) {
    byStep.set(Number(step), {
      step: Number(step),
      traces: Number(traces),
      reward: reward === null ? null : Number(reward),
      parts: Object.create(null),
      right: Number(right),
      graded: Number(graded),
      words: Number(words),
      verdicts: {},
      groups: 0,
      flatGroups: 0,
    });
  }
  // A step that was stored between two of the queries waits for the next request.
  for (const { step, verdict, count } of verdicts) {
    const figures = byStep.get(Number(step));
    if (figures) figures.verdicts[verdict] = Number(count);
  }
  for (const { step, name, mean } of parts) {
    const figures = byStep.get(Number(step));
    if (figures) figures.parts[name] = Number(mean);
  }
  for (const { step, groups, flat } of spreads) {
    const figures = byStep.get(Number(step));
    if (figures) Object.assign(figures, { groups: Number(groups), flatGroups: Number(flat) });
  }
  return [...byStep.values()];
}
