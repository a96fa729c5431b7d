import { TomscopeError } from "#lib/schema/errors.ts";
import type { Trained } from "#lib/schema/training/trained.ts";
import {
  type Machine,
  type Training,
  type TrainingSettings,
  validationRunOf,
} from "#lib/schema/training/training.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import type { Prisma, Training as StoredTraining } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";

/** A training's job holds this, under the training's id. It may name a local folder. */
export interface TrainingJob {
  model: string;
  machine: Machine;
}

export function settingsOf(stored: StoredTraining): TrainingSettings {
  return JSON.parse(stored.settingsJson);
}

export function trainedOf(stored: StoredTraining, step: number | null): Trained {
  const { strategy, prompt, checkerWasReward } = settingsOf(stored);
  return { training: stored.id, name: stored.name, step, strategy, prompt, checkerWasReward };
}

export async function findTraining(db: Db, id: string): Promise<StoredTraining> {
  const stored = await db.training.findUnique({ where: { id } });
  if (stored) return stored;
  throw new TomscopeError("not-found", `There is no training "${id}" in this store.`);
}

export async function listTrainings(
  db: Db,
  where: Prisma.TrainingWhereInput = {},
): Promise<Training[]> {
  const all = await db.training.findMany({
    where,
    include: {
      dataset: { select: { id: true, name: true } },
      steps: { orderBy: { step: "desc" }, take: 1 },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const jobs = await db.job.findMany({ where: { kind: "train", status: { not: "done" } } });
  const archived = await db.run.findMany({
    where: { archivedAt: { not: null } },
    select: { id: true },
  });
  return all.map((stored) => {
    const { id, name, dataset, checkpoint, isFinished, isElsewhere, seconds, hardware } = stored;
    const settings = settingsOf(stored);
    const job = jobs.find((one) => one.id === id);
    return {
      id,
      name,
      settings,
      dataset,
      rolloutRun: settings.method === "grpo" ? id : null,
      validationRun: validationRunOf(id),
      step: stored.steps[0]?.step ?? 0,
      checkpoint,
      isFinished,
      isElsewhere,
      seconds,
      hardware,
      job: job ? toJob(job) : null,
      archived: archived.some((run) => run.id === validationRunOf(id)),
      createdAt: stored.createdAt.toISOString(),
    };
  });
}

export async function getTraining(db: Db, id: string): Promise<Training> {
  await findTraining(db, id);
  const [training] = await listTrainings(db, { id });
  return training as Training;
}
