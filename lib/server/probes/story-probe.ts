import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Job } from "#lib/schema/job.ts";
import type { TwinsRequest, TwinsScope } from "#lib/schema/probes/story-probe.ts";
import { type Run, RunRequest } from "#lib/schema/run.ts";
import { NEEDS_RECHECK, recheckOutdated } from "#lib/server/checking/recheck.ts";
import { findDataset, termsOf } from "#lib/server/datasets/stored-dataset.ts";
import { importFile } from "#lib/server/imports/import-file.ts";
import { queueJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { createRun, type RunPlan } from "#lib/server/runs/start-run.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { shortId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { type ModelPlan, planModel } from "./run-model.ts";
import { twinLines } from "./twin-rows.ts";

export interface StoryProbe {
  runId: string;
  scope: TwinsScope;
  plan: ModelPlan;
}

/** Twins come from their originals' text, so they keep its terms, and its convention for their gold. */
async function describeTwins(store: Store, id: string, run: Run, scope: TwinsScope): Promise<void> {
  const source = await findDataset(store.read, run.dataset.id);
  const part = scope.trace ?? (scope.limit ? `first ${scope.limit}` : null);
  const data = {
    name: `Twins of ${source.name}${part ? ` (${part})` : ""}`,
    ...termsOf(source),
    ...(source.convention && { convention: source.convention, ...NEEDS_RECHECK }),
  };
  await store.write((tx) => tx.dataset.update({ where: { id }, data }));
}

/** Imports the very file that users are offered. The same twins again give the same dataset. */
async function storeTwins(
  store: Store,
  run: Run,
  scope: TwinsScope,
  hooks: WorkHooks,
): Promise<string> {
  const total = scope.trace || scope.limit ? null : run.summary.traces;
  let done = 0;
  const lines = twinLines(store.read, run.id, scope, () => {
    hooks.signal.throwIfAborted();
    done += 1;
    hooks.onProgress({ activity: "Making twins", done, total, unit: "traces" });
  });

  const folder = await mkdtemp(path.join(tmpdir(), "tomscope-twins-"));
  try {
    const file = { path: path.join(folder, "twins.jsonl"), name: "twins.jsonl", itemsOnly: true };
    await writeFile(file.path, lines);
    const { datasets, alreadyStored } = await importFile(store, file, hooks);
    const id = datasets[0]?.id ?? "";
    if (!alreadyStored) await describeTwins(store, id, run, scope);
    await recheckOutdated(store, hooks);
    return id;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Stores the twins as a dataset, and plans an ordinary run on it that is tied to the probed one. */
export async function planTwinsRun(
  store: Store,
  { runId, scope, plan }: StoryProbe,
  hooks: WorkHooks,
): Promise<RunPlan> {
  const run = await getRun(store.read, runId);
  const dataset = await storeTwins(store, run, scope, hooks);
  const { model, endpoint, facts, isStandIn } = plan;
  const name = isStandIn
    ? `${path.basename(model.model)} · ${model.strategy} · stand-in for ${run.name}`
    : `${run.name} · twins`;
  return {
    request: { ...RunRequest.parse({ ...model, dataset }), name },
    endpoint,
    probe: { of: { run: runId, trace: scope.trace ?? null, isStandIn }, facts },
  };
}

/** The job that makes the twins, and then queues the run that answers them. */
export async function performTwinsJob(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  // Made from this job's own id, so that doing it again after a kill queues no second run.
  const id = shortId(job.id);
  if (await store.read.job.findUnique({ where: { id } })) return;
  const plan = await planTwinsRun(store, JSON.parse(job.requestJson), hooks);
  await store.write((tx) => createRun(tx, plan, { id, status: "queued", supervised: true }));
}

export function startStoryProbe(
  store: Store,
  runId: string,
  { standIn, ...scope }: TwinsRequest,
): Promise<Job> {
  return store.write(async (tx) => {
    const { name } = await getRun(tx, runId);
    const probe: StoryProbe = { runId, scope, plan: await planModel(tx, runId, standIn) };
    return queueJob(tx, { kind: "twins", title: `Twins for ${name}`, request: probe });
  });
}
