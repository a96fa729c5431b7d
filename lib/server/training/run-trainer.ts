import { TomscopeError } from "#lib/schema/errors.ts";
import type { Progress } from "#lib/schema/progress.ts";
import {
  MAX_SCORED_ITEMS,
  ScoredItem,
  type ScoreReply,
  ScoreRequest,
} from "#lib/schema/training/reward.ts";
import type { Machine } from "#lib/schema/training/training.ts";
import { type TrainingWork, WorkEvent } from "#lib/schema/training/training-work.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { runRelayed } from "#lib/server/python/relay.ts";
import { requireEvenShares } from "./plan-training.ts";
import { checkpointFolder, checkpointSteps, startingWeights, trainingFolder } from "./weights.ts";

/** The app, as a trainer sees it: the store on this machine, or a server on another. */
export interface TrainingHost {
  begin(checkpoint: number): Promise<TrainingWork>;
  score(request: ScoreRequest): Promise<ScoreReply>;
  store(attempt: number, event: WorkEvent): Promise<void>;
}

const StepToScore = ScoreRequest.extend({ items: ScoredItem.array() });

/** A step may have more rollouts than one request takes. */
export async function scoreInParts(
  host: Pick<TrainingHost, "score">,
  { items, ...scoring }: ScoreRequest,
): Promise<ScoreReply> {
  const scores: ScoreReply["items"] = [];
  for (let start = 0; start < items.length; start += MAX_SCORED_ITEMS) {
    const part = items.slice(start, start + MAX_SCORED_ITEMS);
    scores.push(...(await host.score({ ...scoring, items: part })).items);
  }
  return { items: scores };
}

/** Trains on this machine. Stopping lets the step in hand finish, and saves a checkpoint. */
export async function runTrainer(
  host: TrainingHost,
  { id, machine }: { id: string; machine: Machine },
  { signal, onProgress }: WorkHooks,
): Promise<void> {
  const checkpoint = checkpointSteps(id).at(-1) ?? 0;
  const work = await host.begin(checkpoint);
  const { settings } = work;
  requireEvenShares(settings, machine);
  const forPython = {
    ...work,
    machine,
    model: startingWeights(settings, work.model),
    folder: trainingFolder(id),
    checkpoint: checkpoint > 0 ? checkpointFolder(id, checkpoint) : null,
  };

  const beforeLoaded = new AbortController();
  const endAtOnce = (): void => beforeLoaded.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", endAtOnce);
  onProgress({ activity: "Loading the model", done: 0, total: null, unit: "steps" });

  async function event(body: unknown): Promise<{ stop: boolean }> {
    const happened = WorkEvent.parse(body);
    signal.removeEventListener("abort", endAtOnce);
    await host.store(work.attempt, happened);
    onProgress(progressAfter(happened, checkpoint, settings.steps));
    return { stop: signal.aborted };
  }

  await runRelayed({
    module: "train",
    relayed: {
      work: () => forPython,
      score: (body) => scoreInParts(host, StepToScore.parse(body)),
      event,
    },
    machine: { ...machine, vllm: machine.vllm && settings.method === "grpo" },
    signal: beforeLoaded.signal,
  });
  if (signal.aborted) throw new TomscopeError("cancelled", "Stopped.");
}

function progressAfter(event: WorkEvent, checkpoint: number, total: number): Progress {
  const activity = event.kind === "answers" ? "Validating" : "Training";
  return { activity, done: "step" in event ? event.step : checkpoint, total, unit: "steps" };
}
