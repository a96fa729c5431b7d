import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import { TRAINED_FILE } from "#lib/schema/training/trained.ts";
import type { TrainingSettings } from "#lib/schema/training/training.ts";
import { dataDirectory } from "#lib/server/paths.ts";

const CHECKPOINT = /^checkpoint-(\d+)$/;

/** Weights stay on the machine that trains, in its data folder. */
export function trainingFolder(id: string): string {
  return path.join(dataDirectory(), "trainings", id);
}

export function removeWeights(id: string): Promise<void> {
  return rm(trainingFolder(id), { recursive: true, force: true });
}

export function checkpointFolder(id: string, step: number): string {
  return path.join(trainingFolder(id), `checkpoint-${step}`);
}

function isWhole(folder: string): boolean {
  return existsSync(path.join(folder, TRAINED_FILE));
}

/** The steps that have a checkpoint here, in order. One that a kill cut short does not count. */
export function checkpointSteps(id: string): number[] {
  const names = existsSync(trainingFolder(id)) ? readdirSync(trainingFolder(id)) : [];
  return names
    .flatMap((name) => CHECKPOINT.exec(name)?.[1] ?? [])
    .map(Number)
    .filter((step) => isWhole(checkpointFolder(id, step)))
    .sort((a, b) => a - b);
}

/** The folder of a finished training's model, with any adapter merged in. */
function finalWeights(id: string): string {
  const folder = path.join(trainingFolder(id), "model");
  if (isWhole(folder)) return folder;
  throw new TomscopeError(
    "model-unavailable",
    `The weights of training ${id} are not on this machine. Copy its folder from the one that trained it to ${trainingFolder(id)}.`,
  );
}

/** What a training's weights start from. `model` is what its request named. */
export function startingWeights({ warmStart }: TrainingSettings, model: string): string {
  return warmStart === null ? model : finalWeights(warmStart);
}

/** A checkpoint as it was trained: a whole model, or an adapter and what it lies on. */
export function weightsAt(
  id: string,
  settings: TrainingSettings,
  model: string,
  step = settings.steps,
): { model: string; adapter: string | null } {
  const kept = checkpointSteps(id);
  if (!kept.includes(step)) {
    const others = kept.length > 0 ? `There are steps ${kept.join(", ")}.` : "There is none.";
    const message = `Training ${id} has no checkpoint of step ${step} on this machine. ${others}`;
    throw new TomscopeError("model-unavailable", message);
  }
  const folder = checkpointFolder(id, step);
  if (settings.loraRank === 0) return { model: folder, adapter: null };
  return { model: startingWeights(settings, model), adapter: folder };
}
