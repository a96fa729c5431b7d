import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  BATCHES,
  LEARNING_RATES,
  type Machine,
  type TrainingRequest,
  type TrainingSettings,
} from "#lib/schema/training/training.ts";
import { conventionOf, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { findJob } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { SHORT_ID, shortId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { chooseExamples } from "./examples.ts";
import { refuseForbidden, refuseSharedStories, splitRows } from "./splits.ts";
import { findTraining, settingsOf, type TrainingJob } from "./stored-training.ts";

export interface TrainingPlan extends TrainingJob {
  /** The same for the same request, which is how a command finds the training to resume. */
  id: string;
  name: string;
  settings: TrainingSettings;
}

function refuse(message: string): never {
  throw new TomscopeError("invalid-request", message);
}

const HUB_ID = /^\w[\w.-]*(?:\/[\w.-]+)?$/;

/** A folder's name without its path, which may be another machine's and is nobody's business. */
export function publicModelName(model: string): string {
  return HUB_ID.test(model) ? model : path.win32.basename(model);
}

async function warmStartOf(db: Db, model: string): Promise<TrainingSettings | null> {
  const earlier = await db.training.findUnique({ where: { id: model } });
  if (!earlier && SHORT_ID.test(model)) refuse(`There is no training "${model}" in this store.`);
  if (earlier && !earlier.isFinished) refuse(`"${earlier.name}" is unfinished. Resume it first.`);
  return earlier && settingsOf(earlier);
}

function teacherOf({ method, strategy, learnFrom }: TrainingRequest): string | undefined {
  if (method === "grpo") {
    if (learnFrom !== undefined) refuse("GRPO learns from rewards. Leave out what to learn from.");
    return undefined;
  }
  const teacher = learnFrom ?? (strategy === "direct" ? "gold" : "reference");
  if (teacher === "gold" && strategy !== "direct") {
    refuse("Gold answers hold no reasoning. Choose the direct strategy, or reference traces.");
  }
  return teacher;
}

/** What a model learnt in order to please the checker is passed on with its traces. */
async function teachesChecker(db: Db, teacher = "gold"): Promise<boolean> {
  if (teacher === "gold" || teacher === "reference") return false;
  return (await getRun(db, teacher)).settings?.facts?.trained?.checkerWasReward ?? false;
}

async function settle(db: Db, request: TrainingRequest): Promise<TrainingSettings> {
  const { name: _name, ...given } = request;
  const { method, strategy, model, loraRank, preset } = request;
  const warm = await warmStartOf(db, model);
  const learnFrom = teacherOf(request);
  const knownPrompt = warm?.strategy === strategy ? warm.prompt : "full";
  return {
    ...given,
    model: warm?.model ?? publicModelName(model),
    warmStart: warm && model,
    learnFrom,
    prompt: request.prompt ?? (method === "sft" ? "brief" : knownPrompt),
    promptVersion: findStrategy(strategy).promptVersion,
    batch: request.batch ?? BATCHES[method],
    learningRate: request.learningRate ?? LEARNING_RATES[method][loraRank > 0 ? "lora" : "full"],
    checkerWasReward:
      (await teachesChecker(db, learnFrom)) ||
      (warm?.checkerWasReward ?? false) ||
      (method === "grpo" && preset === "process" && strategy !== "direct"),
  };
}

export function requireEvenShares(settings: TrainingSettings, machine: Machine): void {
  const { method, batch, group } = settings;
  const sequences = method === "grpo" ? batch * group : batch;
  if (sequences % machine.processes !== 0) {
    refuse(
      `A step's ${sequences} sequences cannot be shared among ${machine.processes} processes. Change the batch.`,
    );
  }
  if (machine.vllm && machine.cpu) refuse("vLLM needs a GPU. Choose one or the other.");
}

async function requireSoundData(db: Db, settings: TrainingSettings): Promise<void> {
  const dataset = await findDataset(db, settings.dataset);
  const { name } = await findDataset(db, settings.validation ?? dataset.id);
  const { training, validation } = await splitRows(db, settings);
  await refuseForbidden(db, training);
  if (training.length === 0) {
    refuse(`"${dataset.name}" has too few stories to hold some out. Name a validation dataset.`);
  }
  await refuseSharedStories(db, settings, { name, rows: validation });
  const source = { rows: training, convention: conventionOf(dataset), wanted: 1 };
  await chooseExamples(db, settings, source);
}

function defaultName({ model, method, strategy, preset }: TrainingSettings): string {
  const how = method === "sft" ? "SFT" : `GRPO ${preset}`;
  return `${path.basename(model)} · ${how} · ${strategy}`;
}

/** Fills in the defaults, and refuses all that can be refused before Python starts. */
export async function planTraining(
  db: Db,
  request: TrainingRequest,
  machine: Machine,
): Promise<TrainingPlan> {
  const settings = await settle(db, request);
  requireEvenShares(settings, machine);
  await requireSoundData(db, settings);
  const name = request.name ?? defaultName(settings);
  const id = shortId(request.model, name, Object.entries(settings).filter(isGiven).sort());
  return { id, name, settings, model: request.model, machine };
}

/** The plan of a training that was started before, for this machine. */
export async function storedPlan(db: Db, id: string, machine: Machine): Promise<TrainingPlan> {
  const training = await findTraining(db, id);
  const { model }: TrainingJob = JSON.parse((await findJob(db, id)).requestJson);
  return { id, name: training.name, settings: settingsOf(training), model, machine };
}

function isGiven([, value]: [string, unknown]): boolean {
  return value !== undefined;
}
