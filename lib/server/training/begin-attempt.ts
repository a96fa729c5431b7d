import { TomscopeError } from "#lib/schema/errors.ts";
import { validationRunOf } from "#lib/schema/training/training.ts";
import type { TrainingWork } from "#lib/schema/training/training-work.ts";
import { conventionOf, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { findJob } from "#lib/server/jobs/stored-job.ts";
import { refuseChange } from "#lib/server/runs/execute-run.ts";
import type { Training as StoredTraining } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { deleteTraces } from "#lib/server/traces/store-traces.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { chooseExamples, chooseQuestions } from "./examples.ts";
import { splitRows } from "./splits.ts";
import { findTraining, settingsOf, type TrainingJob, trainedOf } from "./stored-training.ts";

/** Steps after the checkpoint are taken again. What people have labelled of them stays, marked. */
async function abandonStepsAfter(tx: Db, id: string, checkpoint: number): Promise<void> {
  const step = { gt: checkpoint };
  const rollout = { runId: { in: [id, validationRunOf(id)] }, step };
  const traces = await tx.trace.findMany({
    where: { rollout },
    select: { seq: true, contentJson: true, revisions: { take: 1 }, studyItems: { take: 1 } },
  });
  const kept = traces.filter(({ revisions, studyItems }) => revisions.length + studyItems.length);
  for (const { seq, contentJson } of kept) {
    const content = JSON.parse(contentJson);
    content.metadata.abandoned = true;
    await tx.trace.update({ where: { seq }, data: { contentJson: JSON.stringify(content) } });
  }
  await deleteTraces(
    tx,
    traces.filter((trace) => !kept.includes(trace)).map(({ seq }) => seq),
  );
  await tx.rollout.deleteMany({ where: rollout });
  await tx.trainingStep.deleteMany({ where: { trainingId: id, step } });
}

async function requireOwnCheckpoint(
  db: Db,
  { id, checkpoint: stored }: StoredTraining,
  checkpoint: number,
): Promise<void> {
  if (checkpoint < stored) {
    throw new TomscopeError(
      "conflict",
      `Its checkpoint at step ${stored} is not on this machine. Resume it where it ran, or copy trainings/${id} from that machine's data folder.`,
    );
  }
  // The same request has the same id in another store, or after it was deleted in this one.
  if (checkpoint > 0 && (await db.trainingStep.count({ where: { trainingId: id } })) === 0) {
    throw new TomscopeError(
      "conflict",
      `This machine has weights from an earlier training with the same settings. Give the new one another name, or remove trainings/${id} from the data folder.`,
    );
  }
}

/** Puts the store back to the trainer's checkpoint, and gives it all that it needs to go on. */
export async function beginAttempt(
  store: Store,
  id: string,
  checkpoint: number,
): Promise<TrainingWork> {
  const db = store.read;
  const training = await findTraining(db, id);
  const settings = settingsOf(training);
  if (findStrategy(settings.strategy).promptVersion !== settings.promptVersion) {
    refuseChange("strategy's prompt");
  }
  await requireOwnCheckpoint(db, training, checkpoint);
  const rows = await splitRows(db, settings);
  const convention = conventionOf(await findDataset(db, settings.dataset));
  const wanted = settings.steps * settings.batch;
  const examples = await chooseExamples(db, settings, { rows: rows.training, convention, wanted });
  const validation = await chooseQuestions(db, settings, {
    dataset: settings.validation ?? settings.dataset,
    rows: rows.validation,
    wanted: settings.validationItems,
  });
  const { model }: TrainingJob = JSON.parse((await findJob(db, id)).requestJson);
  const { attempt } = await store.write(async (tx) => {
    await abandonStepsAfter(tx, id, checkpoint);
    return tx.training.update({ where: { id }, data: { attempt: { increment: 1 }, checkpoint } });
  });
  return {
    attempt,
    model,
    settings,
    convention,
    trained: trainedOf(training, null),
    examples,
    order: Array.from({ length: wanted }, (_, index) => index % examples.length),
    validation,
    validated: await db.rollout.count({ where: { runId: validationRunOf(id), step: checkpoint } }),
  };
}
