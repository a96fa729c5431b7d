// Traces of about 1.5 kB, written by the simulator. No model produced them.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { App } from "#lib/testing/app.ts";

export type SeedRow = Record<"story" | "question" | "answer" | "output" | "model", string>;
export type BenchRow = SeedRow & { id: string; question_kind: string; split: string };

const SEED_STORIES = 1500;
const MODELS = 10;
const QUESTIONS = 1000;
const LARGEST_RUN = 10_000;
const BYTES = { least: 1200, most: 1900 };

/** A name's ending, which makes its story one that no cache has seen. */
export function endingOf(number: number): string {
  return `${String(number).replace(/\d/g, (digit) => "bdfgklmnrt".charAt(Number(digit)))}a`;
}

export function withNewName(line: string, story: string, number: number): string {
  const name = /(\w+) moved/.exec(story)?.[1] ?? "";
  return line.replaceAll(name, name + endingOf(number));
}

export async function seedRows(app: App): Promise<BenchRow[]> {
  const stories = String(SEED_STORIES);
  const rows: BenchRow[] = await app.records(
    "generate",
    "--stories",
    stories,
    "--no-twins",
    "--traces",
  );
  return rows.filter(({ story, question, output }) => {
    const { length } = story + question + output;
    return /\b[A-Z]\w+ moved/.test(story) && length >= BYTES.least && length <= BYTES.most;
  });
}

/** Each model is wrong on other questions, and no two outputs of a question are the same. */
function outputOf({ output }: SeedRow, model: number, item: number): string {
  const own = output.replace("</think>", `That settles case ${model}.\n</think>`);
  return (item + model) % 4 === 0 ? own.replace(/<answer>[^<]*/, "<answer>attic") : own;
}

/** Ten models answer the same thousand questions, one after the other, and then the next thousand. */
export function* benchRows(seeds: BenchRow[], count: number): Iterable<BenchRow> {
  for (let place = 0; place < count; place++) {
    const model = Math.floor(place / QUESTIONS) % MODELS;
    const item = Math.floor(place / (QUESTIONS * MODELS)) * QUESTIONS + (place % QUESTIONS);
    const seed = seeds[item % seeds.length] as BenchRow;
    const { story, question, answer, question_kind, split } = seed;
    const row = {
      story,
      question,
      answer,
      question_kind,
      split,
      output: outputOf(seed, model, item),
    };
    const run = `model-${model}-${Math.floor(item / LARGEST_RUN)}`;
    yield {
      ...JSON.parse(withNewName(JSON.stringify(row), story, item)),
      id: String(item),
      model: run,
    };
  }
}

export async function writeRows(file: string, rows: Iterable<object>): Promise<void> {
  function* lines(): Iterable<string> {
    for (const row of rows) yield `${JSON.stringify(row)}\n`;
  }
  await pipeline(lines(), createWriteStream(file));
}
