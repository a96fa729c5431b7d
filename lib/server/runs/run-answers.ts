import type { Model } from "#lib/models/model.ts";
import { callOf } from "#lib/schema/call.ts";
import { type ErrorCode, TomscopeError, toFailure } from "#lib/schema/errors.ts";
import type { Row } from "#lib/schema/row.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import { answerItem } from "#lib/strategies/answer-item.ts";
import { sampleSeed } from "#lib/strategies/sample-seed.ts";
import type { Strategy } from "#lib/strategies/strategy.ts";
import { mapInOrder } from "./map-in-order.ts";

/** The column that says why a model would not take an item. */
export const REFUSAL_COLUMN = "refusal";
const FAULTS_OF_ONE_ITEM: ErrorCode[] = ["prompt-refused", "too-large"];
/** So many in a row mean that the fault lies with the run, such as a bad option or a spent account. */
const MAX_REFUSALS_IN_A_ROW = 20;

/** For other work on `total` things: one that is refused gives `null`, unless too many are. */
export function unlessRefused(
  total: number,
  { width = 1 }: Model,
): <Made>(make: () => Promise<Made>) => Promise<Made | null> {
  let inARow = 0;
  return async (make) => {
    try {
      const made = await make();
      inARow = 0;
      return made;
    } catch (error) {
      inARow += 1;
      const isOfOne = FAULTS_OF_ONE_ITEM.includes(toFailure(error).code);
      // Refusals come at once, and so come together while other rows are still writing.
      if (isOfOne && inARow < Math.min(total, width * MAX_REFUSALS_IN_A_ROW)) return null;
      throw error;
    }
  };
}

/** A long answer holds up those after it, so a batch needs several times its rows in hand. */
const WAITING_PER_ROW = 4;

/** How many requests to keep open. `concurrency` is what was asked for an endpoint. */
export function openRequests({ width }: Model, concurrency: number): number {
  if (width === undefined) return concurrency;
  return width === 1 ? 1 : WAITING_PER_ROW * width;
}

export interface Answering {
  model: Model;
  strategy: Strategy;
  settings: RunSettings;
  /** How many traces are stored. They are stored in order, so this says exactly what is left. */
  stored: number;
  concurrency: number;
  signal: AbortSignal;
}

interface Task {
  row: Row;
  itemIndex: number;
  /** The trace's place in the run. */
  position: number;
  seed: number;
}

export interface Answer {
  position: number;
  row: Row;
  refusal: TomscopeError | null;
}

async function* tasksLeft(rows: AsyncIterable<Row>, run: Answering): AsyncIterable<Task> {
  const { items, samples, seed } = run.settings;
  let itemIndex = 0;
  for await (const row of rows) {
    if (itemIndex === items) return;
    for (let sample = 0; sample < samples; sample += 1) {
      const position = itemIndex * samples + sample;
      if (position < run.stored) continue;
      yield { row, itemIndex, position, seed: sampleSeed(seed, itemIndex, sample) };
    }
    itemIndex += 1;
  }
}

async function answer(
  { itemIndex, position, seed, ...task }: Task,
  run: Answering,
): Promise<Answer> {
  const { model, strategy, signal } = run;
  const row = { ...task.row, model: model.facts.model, strategy: strategy.name };
  try {
    const asking = { model, strategy, sampling: run.settings.sampling, seed, signal };
    return { position, row: { ...row, calls: await answerItem(row, asking) }, refusal: null };
  } catch (cause) {
    const { code, message } = toFailure(cause);
    const error = new TomscopeError(code, `Item ${itemIndex + 1}: ${message}`, { cause });
    if (!FAULTS_OF_ONE_ITEM.includes(code)) throw error;
    const calls = [{ ...callOf(""), finishReason: "refused" }];
    const metadata = { ...row.metadata, [REFUSAL_COLUMN]: message };
    return { position, row: { ...row, calls, metadata }, refusal: error };
  }
}

/** A run's remaining answers in order. Refusals are held back until the model answers again. */
export async function* runAnswers(rows: AsyncIterable<Row>, run: Answering): AsyncIterable<Answer> {
  const leaving = new AbortController();
  const signal = AbortSignal.any([run.signal, leaving.signal]);
  const answers = mapInOrder(tasksLeft(rows, run), run.concurrency, (task) =>
    answer(task, { ...run, signal }),
  );
  const held: Answer[] = [];
  try {
    for await (const next of answers) {
      held.push(next);
      if (next.refusal === null) yield* held.splice(0);
      if (held.length === MAX_REFUSALS_IN_A_ROW) throw held[0]?.refusal;
    }
    if (held[0]?.position === 0) throw held[0].refusal;
    yield* held;
  } finally {
    leaving.abort();
  }
}
