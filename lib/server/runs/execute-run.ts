import type { Model } from "#lib/models/model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint, ModelFacts } from "#lib/schema/model.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import { datasetRows } from "#lib/server/datasets/stored-dataset.ts";
import { withModel } from "#lib/server/jobs/model-job.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob, Run as StoredRun } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { openRequests, runAnswers } from "./run-answers.ts";
import { openRunWriter } from "./run-writer.ts";
import { type RunPlan, runName } from "./start-run.ts";

export function refuseChange(what: string): never {
  throw new TomscopeError(
    "conflict",
    `The ${what} has changed since this run began, so its traces would not be alike. Start a new run under another name.`,
  );
}

/** An endpoint names its revision only once it has answered. */
function isSameSubject(before: ModelFacts, now: ModelFacts): boolean {
  const isSameRevision = now.revision === null || now.revision === before.revision;
  return before.model === now.model && before.precision === now.precision && isSameRevision;
}

/** A saved endpoint may have been put right since the run began. */
async function currentEndpoint(db: Db, { request, endpoint }: RunPlan): Promise<Endpoint | null> {
  if (!endpoint || request.endpoint !== endpoint.name) return endpoint;
  return (await db.endpoint.findUnique({ where: { name: endpoint.name } })) ?? endpoint;
}

async function storeAnswers(
  store: Store,
  run: StoredRun,
  { plan, model, settings }: { plan: RunPlan; model: Model; settings: RunSettings },
  { signal, onProgress }: WorkHooks,
): Promise<void> {
  const writer = await openRunWriter(store, run, signal);
  const total = settings.items * settings.samples;
  const answers = runAnswers(datasetRows(store.read, run.datasetId), {
    model,
    strategy: findStrategy(plan.request.strategy),
    settings,
    stored: writer.stored,
    concurrency: openRequests(model, plan.request.concurrency),
    signal,
  });

  onProgress({ activity: "Answering", done: writer.stored, total, unit: "traces" });
  let revision = settings.facts?.revision ?? null;
  try {
    for await (const { position, row } of answers) {
      // An endpoint names what it serves only as it answers, and may have been given other weights.
      revision ??= model.facts.revision;
      if ((model.facts.revision ?? revision) !== revision) refuseChange("model");
      await writer.add(position, row, {
        name: runName(plan, model.facts.model),
        model: model.facts.model,
        settingsJson: JSON.stringify({ ...settings, facts: { ...model.facts, revision } }),
      });
      onProgress({ activity: "Answering", done: position + 1, total, unit: "traces" });
    }
  } finally {
    await writer.close();
  }
}

/** Lends a plan's model to `work`. `facts` are those recorded so far, which it must still match. */
export async function withRunModel(
  store: Store,
  { plan, facts }: { plan: RunPlan; facts: ModelFacts | null },
  hooks: WorkHooks,
  work: (model: Model) => Promise<void>,
): Promise<void> {
  const endpoint = await currentEndpoint(store.read, plan);
  await withModel(store, { ...plan, endpoint, revision: facts?.revision }, hooks, async (model) => {
    if (facts && !isSameSubject(facts, model.facts)) refuseChange("model");
    await work(model);
  });
}

/** Answers whatever a run has not yet answered. Each trace is on disk before the next is stored. */
export async function executeRun(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const plan: RunPlan = JSON.parse(job.requestJson);
  const run = await store.read.run.findUniqueOrThrow({ where: { id: job.runId ?? "" } });
  const settings: RunSettings = JSON.parse(run.settingsJson ?? "null");
  if (findStrategy(plan.request.strategy).promptVersion !== settings.promptVersion) {
    refuseChange("strategy's prompt");
  }
  await withRunModel(store, { plan, facts: settings.facts }, hooks, (model) =>
    storeAnswers(store, run, { plan, model, settings }, hooks),
  );
}
