import { isDeepStrictEqual } from "node:util";
import type { Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import type { Row } from "#lib/schema/row.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import { datasetRows } from "#lib/server/datasets/datasets.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import type { Job as StoredJob, Run as StoredRun } from "#lib/server/store/generated/client.ts";
import { traceId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { factsOf, prepareTrace, storeTraces } from "#lib/server/traces/store-traces.ts";
import { answerItem } from "#lib/strategies/answer-item.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { sampleSeed } from "#lib/strategies/sample-seed.ts";
import { mapInOrder } from "./map-in-order.ts";
import { recheckTraces } from "./recheck-runs.ts";
import { type RunPlan, runName } from "./start-run.ts";
import { tallyColumns } from "./stored-run.ts";

interface Task {
  row: Row;
  itemIndex: number;
  /** The trace's place in the run. */
  position: number;
  seed: number;
}

interface Answered {
  position: number;
  row: Row;
}

/** Traces are stored in order, so the count of stored ones says exactly what is left. */
async function* tasksFrom(
  first: number,
  rows: AsyncIterable<Row>,
  { items, samples, seed }: RunSettings,
): AsyncIterable<Task> {
  let itemIndex = 0;
  for await (const row of rows) {
    if (itemIndex === items) return;
    for (let sample = 0; sample < samples; sample += 1) {
      const position = itemIndex * samples + sample;
      if (position < first) continue;
      yield { row, itemIndex, position, seed: sampleSeed(seed, itemIndex, sample) };
    }
    itemIndex += 1;
  }
}

function refuseChange(what: string): never {
  throw new TomscopeError(
    "conflict",
    `The ${what} has changed since this run began, so its traces would not be alike. Start a new run under another name.`,
  );
}

function isSameSubject(a: ModelFacts, b: ModelFacts): boolean {
  return isDeepStrictEqual([a.model, a.revision, a.precision], [b.model, b.revision, b.precision]);
}

async function answerAll(
  store: Store,
  run: StoredRun,
  { plan, model, settings }: { plan: RunPlan; model: Model; settings: RunSettings },
  hooks: WorkHooks,
): Promise<void> {
  const strategy = findStrategy(plan.request.strategy);
  const tally = await recheckTraces(store, run.id, () => hooks.signal.throwIfAborted());
  const itemColumns = new Set<string>(JSON.parse(run.itemColumnsJson));
  const stored = await store.read.trace.count({ where: { runId: run.id } });
  const total = settings.items * settings.samples;
  const leaving = new AbortController();
  const signal = AbortSignal.any([hooks.signal, leaving.signal]);

  async function answer({ row, itemIndex, position, seed }: Task): Promise<Answered> {
    const asking = { model, strategy, sampling: settings.sampling, seed, signal };
    const calls = await answerItem(row, asking).catch((cause: unknown) => {
      const { code, message } = toFailure(cause);
      throw new TomscopeError(code, `Item ${itemIndex + 1}: ${message}`, { cause });
    });
    return { position, row: { ...row, calls, model: model.facts.model, strategy: strategy.name } };
  }

  hooks.onProgress({ activity: "Answering", done: stored, total, unit: "traces" });
  const tasks = tasksFrom(stored, datasetRows(store.read, run.datasetId), settings);
  const width = plan.endpoint ? plan.request.concurrency : 1;
  try {
    for await (const { position, row } of mapInOrder(tasks, width, answer)) {
      const trace = prepareTrace(traceId(run.id, position), run.id, row);
      tally.add(factsOf(trace));
      for (const column of Object.keys(row.metadata)) itemColumns.add(column);
      const data = {
        ...tallyColumns(tally, itemColumns),
        name: runName(plan, model.facts.model),
        model: model.facts.model,
        settingsJson: JSON.stringify({ ...settings, facts: model.facts }),
      };
      await store.write(async (tx) => {
        await storeTraces(tx, [trace]);
        await tx.run.update({ where: { id: run.id }, data });
      });
      hooks.onProgress({ activity: "Answering", done: position + 1, total, unit: "traces" });
    }
  } finally {
    leaving.abort();
  }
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

  hooks.onProgress({ activity: "Loading the model", done: 0, total: null, unit: "bytes" });
  const model = await openModel(plan.request, {
    endpoint: plan.endpoint,
    cacheDirectory: cacheDirectory(),
    revision: settings.facts?.revision,
    ...hooks,
  });
  try {
    if (settings.facts && !isSameSubject(settings.facts, model.facts)) refuseChange("model");
    await answerAll(store, run, { plan, model, settings }, hooks);
  } finally {
    await model.close();
  }
}
