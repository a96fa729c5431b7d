import { TomscopeError } from "#lib/schema/errors.ts";
import type { Training } from "#lib/schema/training/training.ts";
import type { TrainingLog } from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";
import { listTrainings } from "#lib/server/training/stored-training.ts";

/** A training or an imported log. Its rollouts are the run with its id. */
export interface Watched {
  name: string;
  training: Training | null;
}

export async function findWatched(db: Db, id: string): Promise<Watched> {
  const [training] = await listTrainings(db, { id });
  if (training) return { name: training.name, training };
  const run = await db.run.findUnique({ where: { id, staged: false } });
  const isLog = run && (await db.rollout.findFirst({ where: { runId: id } }));
  if (isLog) return { name: run.name, training: null };
  throw new TomscopeError("not-found", `There is no training or training log "${id}" here.`);
}

/** The runs of rollouts that were not made by a training in this store. */
export async function listTrainingLogs(db: Db): Promise<TrainingLog[]> {
  const logs = await db.$queryRaw<Record<keyof TrainingLog, string | bigint>[]>`
    SELECT run.id, run.name, count(*) AS rollouts, count(DISTINCT r.step) AS steps
    FROM Run run CROSS JOIN Rollout r ON r.runId = run.id
    WHERE NOT run.staged AND run.archivedAt IS NULL AND r.groupKey IS NOT NULL
      AND run.id NOT IN (SELECT id FROM Training)
    GROUP BY run.id ORDER BY run.createdAt, run.id`;
  return logs.map(({ id, name, rollouts, steps }) => ({
    id: String(id),
    name: String(name),
    rollouts: Number(rollouts),
    steps: Number(steps),
  }));
}
