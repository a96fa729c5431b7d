import { existsSync } from "node:fs";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import { isActive } from "#lib/schema/job.ts";
import {
  type StartTraining,
  type Training,
  validationRunOf,
} from "#lib/schema/training/training.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { runColumns } from "#lib/server/runs/stored-run.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type {
  Job as StoredJob,
  Training as StoredTraining,
} from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { planTraining, type TrainingPlan } from "./plan-training.ts";
import { splitRows } from "./splits.ts";
import { getTraining, settingsOf, trainedOf } from "./stored-training.ts";

/** Makes a folder's path absolute, so that the training can be resumed from anywhere. */
export function resolveModel(model: string): string {
  return existsSync(model) ? path.resolve(model) : model;
}

async function createRuns(tx: Db, training: StoredTraining): Promise<void> {
  const settings = settingsOf(training);
  const { dataset, strategy, maxTokens, seed, promptVersion } = settings;
  const heldOut = (await splitRows(tx, settings)).validation.length;
  const validation = {
    id: validationRunOf(training.id),
    name: `${training.name} · validation`,
    datasetId: settings.validation ?? dataset,
    shape: { temperature: 0, samples: 1, items: Math.min(settings.validationItems, heldOut) },
  };
  const rollouts = {
    id: training.id,
    name: `${training.name} · rollouts`,
    datasetId: dataset,
    shape: { ...settings, samples: settings.group, items: settings.steps * settings.batch },
  };
  const facts = {
    backend: "pytorch",
    model: settings.model,
    revision: null,
    precision: null,
    device: null,
    fallback: null,
    trained: trainedOf(training, null),
  } as const;
  for (const { shape, ...run } of settings.method === "grpo"
    ? [rollouts, validation]
    : [validation]) {
    const { temperature, samples, items } = shape;
    const sampling = { temperature, topP: 1, maxTokens };
    const columns = runColumns({
      ...run,
      model: training.name,
      strategy,
      origin: "generated",
      file: null,
      itemColumns: new Set(),
      settings: { sampling, seed, samples, items, promptVersion, facts },
    });
    await tx.run.create({ data: { ...columns, staged: false } });
  }
}

/** Creates the training, or takes up an unfinished one. A finished one has no job to give. */
export async function openTraining(
  tx: Db,
  { id, name, settings, model, machine }: TrainingPlan,
  state: Pick<StoredJob, "status" | "supervised">,
): Promise<StoredJob | null> {
  const earlier = await tx.training.findUnique({ where: { id } });
  if (earlier?.isFinished) return null;
  const title = plainText(name);
  if (!earlier) {
    const settingsJson = JSON.stringify(settings);
    const data = { id, name: title, datasetId: settings.dataset, settingsJson };
    await createRuns(tx, await tx.training.create({ data }));
  }
  const job = await tx.job.findUnique({ where: { id } });
  if (job?.heardAt && isActive(toJob(job))) {
    throw new TomscopeError("conflict", `Another machine is training "${title}". Stop it first.`);
  }
  await tx.training.update({ where: { id }, data: { isElsewhere: state.status === "stopped" } });
  const requestJson = JSON.stringify({ model, machine });
  const update = { ...state, requestJson, stopRequested: false, errorJson: null, heardAt: null };
  return tx.job.upsert({ where: { id }, update, create: { id, kind: "train", title, ...update } });
}

/** Queues a training for the server to perform, or leaves it for another machine to take. */
export async function startTraining(
  store: Store,
  { machine, elsewhere, ...request }: StartTraining,
): Promise<Training> {
  const model = elsewhere ? request.model : resolveModel(request.model);
  const plan = await planTraining(store.read, { ...request, model }, machine);
  const state = { status: elsewhere ? "stopped" : "queued", supervised: !elsewhere };
  await store.write(async (tx) => {
    const job = await tx.job.findUnique({ where: { id: plan.id } });
    if (!job || !isActive(toJob(job))) await openTraining(tx, plan, state);
  });
  return getTraining(store.read, plan.id);
}
