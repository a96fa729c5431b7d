/** Feeds the readers damaged copies of every fixture: `npm run fuzz -- --seconds 60 --seed 1`. */
import { fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { toWholeNumber } from "#lib/cli/options/common.ts";
import type { Outcome } from "./fuzz/trial.ts";
import type { Report } from "./fuzz/worker.ts";

const HANG_SECONDS = 20;
const HEAP_MEGABYTES = 256;
const DETAIL_LENGTH = 1500;

const { seconds, seed, from } = new Command("fuzz")
  .option("--seconds <n>", "how long to go on", toWholeNumber, 60)
  .option("--seed <n>", "the same seed gives the same cases", toWholeNumber, 1)
  .option("--from <n>", "the number of the first case", toWholeNumber, 0)
  .parse()
  .opts<{ seconds: number; seed: number; from: number }>();

const folder = mkdtempSync(path.join(tmpdir(), "tomscope-fuzz-"));
const deadline = Date.now() + seconds * 1000;
const counts = { read: 0, refused: 0, crash: 0, hang: 0, changed: 0 };
const formats = new Set<string>();

function record(outcome: Outcome, description: string): void {
  counts[outcome.kind] += 1;
  if (outcome.kind === "read") formats.add(outcome.format);
  if (!("detail" in outcome)) return;
  console.error(`${outcome.kind}: ${description}\n${outcome.detail.slice(0, DETAIL_LENGTH)}\n`);
}

/** Only another process can be stopped in a loop, or outlived when it runs out of memory. */
function runWorker(first: number): Promise<number> {
  const worker = fork(new URL("fuzz/worker.ts", import.meta.url), [folder, `${seed}`, `${first}`], {
    execArgv: [...process.execArgv, `--max-old-space-size=${HEAP_MEGABYTES}`],
  });
  let next = first;
  let running: { description: string; timer: NodeJS.Timeout } | null = null;

  function finish(outcome: Outcome): void {
    if (!running) return;
    clearTimeout(running.timer);
    record(outcome, running.description);
    running = null;
    if (outcome.kind === "hang" || Date.now() > deadline) worker.kill("SIGKILL");
  }

  worker.on("message", (report: Report) => {
    if (worker.killed) return;
    if ("outcome" in report) return finish(report.outcome);
    next = report.started + 1;
    const hang = { kind: "hang", detail: `No result in ${HANG_SECONDS} seconds.` } as const;
    const timer = setTimeout(() => finish(hang), HANG_SECONDS * 1000);
    running = { description: report.description, timer };
  });
  return new Promise((resolve, reject) => {
    worker.on("close", (code, signal) => {
      if (!running && !worker.killed) reject(new Error("The fuzzer itself failed."));
      finish({ kind: "crash", detail: `The process ended with ${signal ?? code}.` });
      resolve(next);
    });
  });
}

let next = from;
do next = await runWorker(next);
while (Date.now() < deadline);

const { read, refused, crash, hang, changed } = counts;
console.log(`Seed ${seed}: ${read} files read in ${formats.size} formats, ${refused} refused.`);
console.log(`Crashes: ${crash}. Hangs: ${hang}. Changed round trips: ${changed}.`);
if (crash + hang + changed > 0) process.exitCode = 1;
else rmSync(folder, { recursive: true });
