// An archive holds a training's record and its comparisons, but no weights.
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { Machine, validationRunOf } from "#lib/schema/training/training.ts";
import {
  createComparison,
  listComparisons,
} from "#lib/server/method-comparison/stored-comparison.ts";
import { insertRows, plainText } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";
import { settingsOf } from "./stored-training.ts";

type Entry<Kind> = Extract<ArchiveEntry, { kind: Kind }>;
export type TrainingEntry = Entry<"training" | "method-comparison">;

export async function* trainingEntries(db: Db): AsyncIterable<TrainingEntry> {
  const trainings = await db.training.findMany({ orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  for (const stored of trainings) {
    const { id, name, attempt, checkpoint, isFinished, seconds, hardware } = stored;
    const steps = await db.trainingStep.findMany({
      where: { trainingId: id },
      orderBy: { step: "asc" },
    });
    yield {
      kind: "training",
      ...{ id, name, attempt, checkpoint, isFinished, seconds, hardware },
      dataset: stored.datasetId,
      settings: settingsOf(stored),
      losses: steps.map(({ loss }) => loss),
      createdAt: stored.createdAt.toISOString(),
    };
  }
  for (const comparison of await listComparisons(db))
    yield { kind: "method-comparison", ...comparison };
}

async function restoreTraining(tx: Db, entry: Entry<"training">): Promise<boolean> {
  const { kind: _kind, dataset, settings, losses, ...training } = entry;
  const { id } = training;
  const hasRuns = (await tx.run.count({ where: { id: validationRunOf(id) } })) > 0;
  if (!hasRuns || (await tx.training.count({ where: { id } })) > 0) return false;
  const name = plainText(training.name);
  const settingsJson = JSON.stringify(settings);
  await tx.training.create({ data: { ...training, name, datasetId: dataset, settingsJson } });
  const steps = losses.map((loss, index) => ({ trainingId: id, step: index + 1, loss }));
  await insertRows(tx, "TrainingStep", steps);
  const status = training.isFinished ? "done" : "stopped";
  const requestJson = JSON.stringify({ model: settings.model, machine: Machine.parse({}) });
  await tx.job.create({
    data: { id, kind: "train", title: name, status, supervised: false, requestJson },
  });
  return true;
}

/** Adds those that the store lacks, and resolves to how many trainings they were. */
export async function restoreTrainings(tx: Db, entries: TrainingEntry[]): Promise<number> {
  let restored = 0;
  for (const entry of entries) {
    if (entry.kind === "training") {
      if (await restoreTraining(tx, entry)) restored += 1;
      continue;
    }
    const { kind: _kind, ...comparison } = entry;
    await createComparison(tx, comparison);
  }
  return restored;
}
