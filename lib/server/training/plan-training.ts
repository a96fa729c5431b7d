import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  BATCHES,
  LEARNING_RATES,
  type Machine,
  type TrainingRequest,
  type TrainingSettings,
} from "#lib/schema/training.ts";
import { conventionOf, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { findJob } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { shortId } from "#lib/server/store/ids.ts";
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

async function warmStartOf(db: Db, model: string): Promise<TrainingSettings | null> {
  const earlier = await db.training.findUnique({ where: { id: model } });
  if (earlier && !earlier.isFinished) refuse(`"${earlier.name}" is unfinished. Resume it first.`);
  return earlier && settingsOf(earlier);
}

async function teacherOf(db: Db, request: TrainingRequest): Promise<string | undefined> {
  const { method, strategy, learnFrom } = request;
  if (method === "grpo") {
    if (learnFrom !== undefined) refuse("GRPO learns from rewards. Leave out what to learn from.");
    return undefined;
  }
  const teacher = learnFrom ?? (strategy === "direct" ? "gold" : "reference");
  if (teacher === "gold" && strategy !== "direct") {
    refuse("Gold answers hold no reasoning. Choose the direct strategy, or reference traces.");
  }
  if (teacher !== "gold" && teacher !== "reference") await getRun(db, teacher);
  return teacher;
}

async function settle(db: Db, request: TrainingRequest): Promise<TrainingSettings> {
  const { name: _name, ...given } = request;
  const { method, strategy, model, loraRank, preset } = request;
  const warm = await warmStartOf(db, model);
  const knownPrompt = warm?.strategy === strategy ? warm.prompt : "full";
  return {
    ...given,
    model: warm?.model ?? (path.isAbsolute(model) ? path.basename(model) : model),
    warmStart: warm && model,
    learnFrom: await teacherOf(db, request),
    prompt: request.prompt ?? (method === "sft" ? "brief" : knownPrompt),
    promptVersion: findStrategy(strategy).promptVersion,
    batch: request.batch ?? BATCHES[method],
    learningRate: request.learningRate ?? LEARNING_RATES[method][loraRank > 0 ? "lora" : "full"],
    checkerWasReward:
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
