// Usage: npm run record-demo -- [--strategies A,B] MODEL...
// Records the demo through the built command line, and goes on from where it stopped.
import { execFileSync } from "node:child_process";
import { createWriteStream, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { createGzip } from "node:zlib";
import { writeArchive } from "#lib/formats/archive/archive.ts";
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import type { Run } from "#lib/schema/run.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import type { MethodResults } from "#lib/schema/training/method-comparison.ts";
import { validationRunOf } from "#lib/schema/training/training.ts";
import { DEMO_ARCHIVE } from "#lib/server/imports/demo.ts";
import { findStrategy, STRATEGIES } from "#lib/strategies/registry.ts";
import { chooseStops } from "./demo/choose-stops.ts";
import { demoEntries } from "./demo/demo-entries.ts";

interface Recorded {
  run: string;
  twins?: string;
}

const STORE = path.resolve(".cache/demo-store");
const FINISHED = path.join(STORE, "finished-runs.json");
const QUESTION_KINDS = ["belief", "action"];
const PROBED_QUESTIONS = "4";
/** None of these is a story of the training, and six have a false belief. */
const STORIES = "--stories 10 --seed 4 --preset classic --split test --no-twins";
/** A short rules arm of `compare-methods`, so that its rollouts fit in the demo. */
const TRAINING = `--model HuggingFaceTB/SmolLM2-135M-Instruct --arms grpo-rules --train-only
  --sft-steps 56 --sft-learning-rate 0.001 --steps 20 --batch 4 --group 4 --learning-rate 0.00007
  --max-tokens 160 --validation-items 32 --validate-every 5`;

function tomscope(...args: string[]): string {
  return execFileSync(process.execPath, ["scripts/tomscope.js", "--data", STORE, ...args], {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function linesOf<Line>(...args: string[]): Line[] {
  const lines = tomscope(...args).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

function writeStories(): string {
  const rows = linesOf<{ question_kind: string }>("generate", ...STORIES.split(" "));
  const asked = rows.filter((row) => QUESTION_KINDS.includes(row.question_kind));
  // A dataset takes its name from its file.
  const file = path.join(STORE, "Demo stories.jsonl");
  writeFileSync(file, asked.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return file;
}

function train(): { trainings: string[]; grpo: string; model: string } {
  const { trainings }: MethodResults = JSON.parse(
    tomscope("compare-methods", ...TRAINING.split(/\s+/), "--json"),
  );
  const grpo = trainings["grpo-rules"] ?? "";
  const model = path.join(STORE, "trained");
  if (!existsSync(model)) {
    tomscope("export-model", grpo, "--out", model, "--precision", "fp32", "--questions", "4");
  }
  return { trainings: Object.values(trainings), grpo, model };
}

/** The same command would start a finished run anew, so finished ones are noted. */
function runOnce(task: string, start: () => Run): string {
  const noted = existsSync(FINISHED) ? JSON.parse(readFileSync(FINISHED, "utf8")) : {};
  noted[task] ??= start().id;
  writeFileSync(FINISHED, JSON.stringify(noted, null, 2));
  return noted[task];
}

/** Twins multiply a run's cost, so only the quick runs get them. */
function record(stories: string, model: string, strategy: string, hasTwins: boolean): Recorded {
  const asked = ["--model", model, "--strategy", strategy, "--dataset", stories, "--json"];
  const run = runOnce(`${model} ${strategy}`, () => JSON.parse(tomscope("run", ...asked)));
  const probe = ["probe", run, "--kind", "story", "--limit", PROBED_QUESTIONS, "--json"];
  if (!hasTwins) return { run };
  return { run, twins: runOnce(`${run} twins`, () => JSON.parse(tomscope(...probe)).story.run) };
}

function tracesOf(run: string | undefined): TraceRecord[] {
  return run ? linesOf("export", "--run", run) : [];
}

const { values, positionals: models } = parseArgs({
  options: { strategies: { type: "string" } },
  allowPositionals: true,
});
const strategies = values.strategies?.split(",").map(findStrategy) ?? STRATEGIES;
if (models.length === 0) throw new Error("Name at least one model: npm run record-demo -- MODEL");

mkdirSync(STORE, { recursive: true });
const trained = train();
const stories = writeStories();
const runs = [
  ...models.flatMap((model) =>
    strategies.map(({ name }) => record(stories, model, name, name === "direct")),
  ),
  record(stories, trained.model, "rules", true),
];

// This also brings traces that an older checker read up to date.
tomscope("report");
const stops = chooseStops([
  ...runs.map(({ run, twins }) => ({ traces: tracesOf(run), twins: tracesOf(twins) })),
  ...[validationRunOf(trained.grpo), trained.grpo].map((id) => ({
    traces: tracesOf(id),
    twins: [],
  })),
]);
const entries = demoEntries(linesOf<ArchiveEntry>("export", "--format", "archive"), {
  runs: runs.flatMap(({ run, twins }) => (twins ? [run, twins] : run)),
  trainings: trained.trainings,
  stops,
});
await pipeline(
  writeArchive(Readable.from(entries)),
  createGzip({ level: 9 }),
  createWriteStream(DEMO_ARCHIVE),
);
console.log(`Wrote ${DEMO_ARCHIVE}, with a tour of ${stops.length} stops.`);
