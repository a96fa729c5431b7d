// Usage: npm run record-demo -- MODEL...  Runs each model on the demo's stories under each
// strategy, through the built command line, and saves the archive that a first start imports.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DEMO_ARCHIVE } from "#lib/server/imports/demo.ts";
import { STRATEGIES } from "#lib/strategies/registry.ts";

const SCRATCH = ".cache/demo-store";
/** A dataset takes its name from its file. */
const DATASET = path.join(SCRATCH, "Demo stories.jsonl");

function tomscope(...args: string[]): string {
  return execFileSync(process.execPath, ["scripts/tomscope.js", "--data", SCRATCH, ...args], {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function asDemo(line: string): string {
  const entry = JSON.parse(line);
  if (entry.kind === "run") entry.origin = "demo";
  if (entry.kind === "dataset") Object.assign(entry, { credit: "tomscope", licence: "MIT" });
  return `${JSON.stringify(entry)}\n`;
}

const models = process.argv.slice(2);
if (models.length === 0) throw new Error("Name at least one model: npm run record-demo -- MODEL");

rmSync(SCRATCH, { recursive: true, force: true });
mkdirSync(SCRATCH, { recursive: true });
copyFileSync("public/demo/stories.jsonl", DATASET);
for (const model of models) {
  for (const { name } of STRATEGIES) {
    console.log(tomscope("run", "--model", model, "--strategy", name, "--dataset", DATASET).trim());
  }
}
const lines = tomscope("export", "--format", "archive").trim().split("\n");
writeFileSync(DEMO_ARCHIVE, lines.map(asDemo).join(""));
