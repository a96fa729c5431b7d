import path from "node:path";
import { throwUnlessDone } from "#lib/schema/job.ts";
import {
  ARMS,
  type ArmName,
  type MethodComparison,
  type MethodComparisonRequest,
} from "#lib/schema/training/method-comparison.ts";
import { type Machine, TrainingRequest } from "#lib/schema/training/training.ts";
import { generateDataset } from "#lib/server/datasets/generation.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { withDraftFolder } from "#lib/server/draft-folder.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { dataDirectory } from "#lib/server/paths.ts";
import { shortId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { planTraining, publicModelName } from "#lib/server/training/plan-training.ts";
import { refuseSharedStories, rowsOfSplit } from "#lib/server/training/splits.ts";
import { trainHere } from "#lib/server/training/train-here.ts";
import {
  changeComparison,
  createComparison,
  findComparison,
  listComparisons,
} from "./stored-comparison.ts";
import { type TestSet, testArm } from "./test-arm.ts";

/** A warm start is validated in full as step 0 of the GRPO that follows it. */
const MOST_SFT_VALIDATION_ITEMS = 32;

export interface ComparisonWork {
  request: MethodComparisonRequest;
  machine: Machine;
  /** Leaves the test sets unseen, so that settings can be chosen on validation alone. */
  trainOnly: boolean;
  /** Those to work on now. Another process may take the others. */
  arms: ArmName[];
}

function trainingOf(
  name: ArmName,
  request: MethodComparisonRequest,
  { generated, trainings }: MethodComparison,
): TrainingRequest | null {
  const { title, strategy, training, control } = ARMS[name];
  if (!training) return null;
  const { model, loraRank, maxTokens, seed, sftSteps } = request;
  const common = { ...training, strategy, dataset: generated, loraRank, maxTokens, seed };
  // SFT takes none of GRPO's settings, so a second try with others finds its warm starts finished.
  const sft = {
    model,
    steps: sftSteps,
    batch: request.sftBatch,
    learningRate: request.sftLearningRate,
    validateEvery: sftSteps,
    validationItems: Math.min(request.validationItems, MOST_SFT_VALIDATION_ITEMS),
  };
  const own =
    training.method === "sft" ? sft : { ...request, model: control && trainings[control] };
  return TrainingRequest.parse({ ...own, ...common, name: `${path.basename(model)} · ${title}` });
}

async function openComparison(
  store: Store,
  request: MethodComparisonRequest,
  hooks: WorkHooks,
): Promise<MethodComparison> {
  const id = shortId(Object.entries(request).sort());
  const earlier = (await listComparisons(store.read)).find((one) => one.id === id);
  if (earlier) return earlier;
  const { stories, seed, storyPreset: preset } = request;
  const generation = { stories, seed, preset, twins: false, traces: false };
  const { datasets } = await withDraftFolder(path.join(dataDirectory(), "generated"), (folder) =>
    generateDataset(store, path.join(folder, "stories.jsonl"), generation, hooks),
  );
  const comparison = {
    id,
    settings: { ...request, model: publicModelName(request.model) },
    generated: datasets[0]?.id ?? "",
    trainings: {},
    tests: [],
    testSeconds: 0,
    createdAt: new Date().toISOString(),
  };
  await store.write((tx) => createComparison(tx, comparison));
  return findComparison(store.read, id);
}

/** Refuses a test set that shares a story with training, before the hours of training. */
async function readTestSets(store: Store, comparison: MethodComparison): Promise<TestSet[]> {
  const { generated, settings } = comparison;
  const sets: TestSet[] = [];
  for (const id of new Set([generated, ...settings.benchmarks])) {
    const { name } = await findDataset(store.read, id);
    const rows = await rowsOfSplit(store.read, id, id === generated ? "held-out" : "test");
    await refuseSharedStories(store.read, { dataset: generated, warmStart: null }, { name, rows });
    sets.push({ dataset: id, rows, wanted: settings.testItems });
  }
  return sets;
}

function labelled({ signal, onProgress }: WorkHooks, name: ArmName): WorkHooks {
  const prefix = `${ARMS[name].title}. `;
  return { signal, onProgress: (now) => onProgress({ ...now, activity: prefix + now.activity }) };
}

/** Trains the arms, tests them, and gives the id. The same request again goes on from here. */
export async function compareMethods(
  store: Store,
  { request, machine, trainOnly, arms }: ComparisonWork,
  hooks: WorkHooks,
): Promise<string> {
  const comparison = await openComparison(store, request, hooks);
  const sets = await readTestSets(store, comparison);
  const all = Object.keys(ARMS) as ArmName[];
  const isNeeded = (name: ArmName): boolean =>
    arms.some((arm) => arm === name || ARMS[arm].control === name);
  for (const name of all.filter(isNeeded)) {
    const training = trainingOf(name, request, comparison);
    if (!training) continue;
    const plan = await planTraining(store.read, training, machine);
    comparison.trainings[name] = plan.id;
    await changeComparison(store, comparison.id, ({ trainings }) => {
      trainings[name] = plan.id;
    });
    const { job } = await trainHere(store, plan, labelled(hooks, name));
    if (job) throwUnlessDone(job);
  }
  for (const name of trainOnly ? [] : all.filter((one) => arms.includes(one))) {
    const test = { name, model: request.model, sets, cpu: machine.cpu };
    await testArm(store, comparison, test, labelled(hooks, name));
  }
  return comparison.id;
}
