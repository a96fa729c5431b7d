import path from "node:path";
import { z } from "zod";
import { type ModelFacts, TorchPrecision } from "#lib/schema/model.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import {
  ARMS,
  type ArmName,
  type MethodComparison,
} from "#lib/schema/training/method-comparison.ts";
import { Answered, type Asked } from "#lib/schema/training/training-work.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { runRelayed } from "#lib/server/python/relay.ts";
import { openRunWriter, type RunWriter } from "#lib/server/runs/run-writer.ts";
import { runColumns } from "#lib/server/runs/stored-run.ts";
import { shortId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { chooseQuestions } from "#lib/server/training/examples.ts";
import type { Listed } from "#lib/server/training/splits.ts";
import { answeredRows } from "#lib/server/training/store-event.ts";
import { findTraining, settingsOf, trainedOf } from "#lib/server/training/stored-training.ts";
import { weightsAt } from "#lib/server/training/weights.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { changeComparison } from "./stored-comparison.ts";

export interface TestSet {
  dataset: string;
  rows: Listed[];
  wanted: number;
}

interface ArmTest {
  name: ArmName;
  /** The model as it came: an id, or a folder's path. */
  model: string;
  sets: TestSet[];
  cpu: boolean;
}

interface OpenTest {
  dataset: string;
  settings: RunSettings;
  writer: RunWriter;
  stored: number;
  left: Asked[];
}

const Answers = z.object({
  run: z.string(),
  answers: z.array(Answered),
  seconds: z.number(),
  precision: TorchPrecision,
});

/** Has an arm's model answer, in PyTorch, whatever it has not yet answered of the test sets. */
export async function testArm(
  store: Store,
  comparison: MethodComparison,
  { name, model, sets, cpu }: ArmTest,
  { signal, onProgress }: WorkHooks,
): Promise<void> {
  const { strategy, title } = ARMS[name];
  const { maxTokens, seed } = comparison.settings;
  const trainingId = comparison.trainings[name];
  const training = trainingId ? await findTraining(store.read, trainingId) : null;
  const trained = training ? trainedOf(training, settingsOf(training).steps) : undefined;
  const subject = {
    model: training?.name ?? comparison.settings.model,
    strategy,
    prompt: trained?.prompt ?? "full",
  };
  const unknown = { revision: null, precision: null, device: null, fallback: null };
  const facts: ModelFacts = { backend: "pytorch", model: subject.model, ...unknown, trained };
  const { promptVersion } = findStrategy(strategy);

  const tests = new Map<string, OpenTest>();
  for (const set of sets) {
    const { dataset } = set;
    const prompts = await chooseQuestions(store.read, subject, set);
    const id = shortId(
      "test",
      // A training that is deleted and run again has the same id, and other weights.
      training ? [training.id, training.createdAt.toISOString()] : model,
      dataset,
      prompts.length,
      maxTokens,
      promptVersion,
    );
    const sampling = { temperature: 0, topP: 1, maxTokens };
    const settings = { sampling, seed, samples: 1, items: prompts.length, promptVersion, facts };
    const columns = runColumns({
      id,
      name: `${path.basename(comparison.settings.model)} · ${title}`,
      model: subject.model,
      strategy,
      origin: "generated",
      file: null,
      datasetId: dataset,
      itemColumns: new Set(),
      settings,
    });
    const create = { ...columns, staged: false };
    const run = await store.write((tx) => tx.run.upsert({ where: { id }, update: {}, create }));
    const writer = await openRunWriter(store, run, signal);
    const { stored } = writer;
    tests.set(id, { dataset, settings, writer, stored, left: prompts.slice(stored) });
    await changeComparison(store, comparison.id, (stored) => {
      const others = stored.tests.filter((test) => test.arm !== name || test.dataset !== dataset);
      stored.tests = [...others, { arm: name, dataset, run: id }];
    });
  }

  const sum = (count: (test: OpenTest) => number): number =>
    [...tests.values()].reduce((total, test) => total + count(test), 0);
  const total = sum((test) => test.settings.items);

  async function answers(body: unknown): Promise<void> {
    const batch = Answers.parse(body);
    const test = tests.get(batch.run) as OpenTest;
    const settings = { ...test.settings, facts: { ...facts, precision: batch.precision } };
    for (const row of await answeredRows(store.read, test.dataset, batch.answers, subject)) {
      await test.writer.add(test.stored, row, { settingsJson: JSON.stringify(settings) });
      test.stored += 1;
    }
    await changeComparison(store, comparison.id, (stored) => {
      stored.testSeconds += batch.seconds;
    });
    onProgress({ activity: "Testing", done: sum((one) => one.stored), total, unit: "traces" });
  }

  const work = () => ({
    ...(training ? weightsAt(training.id, settingsOf(training), model) : { model, adapter: null }),
    tests: Array.from(tests, ([run, { left }]) => ({ run, prompts: left })),
    maxTokens,
  });
  try {
    if (sum((test) => test.left.length) === 0) return;
    const machine = { processes: 1, cpu, vllm: false };
    await runRelayed({ module: "answer", relayed: { work, answers }, machine, signal });
  } finally {
    for (const { writer } of tests.values()) await writer.close();
  }
}
