import type { Outcome } from "#lib/schema/record.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import { validationRunOf } from "#lib/schema/training/training.ts";
import type { Validation } from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";
import { CLUSTER } from "#lib/server/traces/cluster-sql.ts";
import { pairedDifference } from "#lib/stats/paired.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { stepFigures, type Whole } from "./step-figures.ts";

interface Answer {
  step: Whole;
  reward: number;
  outcome: Outcome;
  itemId: string;
  story: string;
}

/** Each whole validation of a training. One that is under way has only its shortest questions. */
export async function listValidations(db: Db, trainingId: string): Promise<Validation[]> {
  const runId = validationRunOf(trainingId);
  const steps = await stepFigures(db, runId);
  const rows = await db.$queryRaw<Answer[]>`
    SELECT r.step, r.reward, t.outcome, t.itemId, ${CLUSTER} AS story
    FROM Rollout r CROSS JOIN Trace t ON t.seq = r.traceSeq
    JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId WHERE r.runId = ${runId}`;
  const answersAt = (step: number | undefined) => rows.filter((row) => Number(row.step) === step);
  const [first] = steps;
  const run = await db.run.findUnique({ where: { id: runId } });
  const settings: RunSettings | null = JSON.parse(run?.settingsJson ?? "null");
  const start = new Map(answersAt(first?.step).map(({ itemId, reward }) => [itemId, reward]));

  return steps
    .filter(({ traces }) => traces === settings?.items)
    .map((figures) => {
      const answers = answersAt(figures.step);
      const graded = answers.filter(({ outcome }) => outcome !== "ungraded");
      const pairs = answers.flatMap(({ story, itemId, reward }) => {
        const base = start.get(itemId);
        return base === undefined ? [] : { story, base: Number(base), other: Number(reward) };
      });
      const accuracy = rateAmong(graded, ({ outcome }) => outcome === "right");
      return { ...figures, accuracy, rise: pairedDifference(pairs) };
    });
}
