import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { CheckedRecord } from "#lib/schema/record.ts";
import { runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";

test("check prints a record for each row in order, and stores nothing", async ({ app }) => {
  const records = await app.records("check", "--json", app.file("a.jsonl", runRows("guesser")));
  expect(records.map((record) => CheckedRecord.strict().parse(record))).toMatchObject([
    { model: "guesser", modelAnswer: "tin_box", correct: false, gradedAgainst: "gold" },
    { outcome: "right", correct: true },
    { outcome: "no-answer", modelAnswer: null, correct: false },
  ]);
  expect(existsSync(app.data)).toBe(false);
});

test("check's summary gives each run's accuracy with its count", async ({ app }) => {
  const { stdout } = await app.cli("check", app.file("a.jsonl", runRows("guesser")));
  expect(stdout).toContain("a.jsonl: 3 rows, 2 stories");
  expect(stdout).toMatch(/run guesser, 3 traces\n +Right +33\.3% \(1 of 3, .+\n +No answer +1\n/);
});

test("an archive is checked by its dataset's convention, unless another is asked for", async ({
  app,
}) => {
  await app.import("a.jsonl", runRows("guesser"));
  const { stdout } = await app.cli("export", "--format", "archive");
  const archive = path.join(app.folder, "archive.jsonl");
  writeFileSync(archive, stdout.replace('"convention":null', '"convention":"hi-tom"'));
  const [own] = await app.records("check", "--json", archive);
  const [asked] = await app.records("check", "--json", "--convention", "tomi", archive);
  expect([own, asked]).toMatchObject([{ convention: "hi-tom" }, { convention: "tomi" }]);
});

test("stories of one family are one cluster, in a run and in a comparison", async ({ app }) => {
  const rows = [...runRows("guesser"), ...runRows("tracker")].map((row) => ({
    ...row,
    family: "twins",
  }));
  const { runs } = await app.import("twins.jsonl", rows);
  const { stdout } = await app.cli("report", "--json", ...runs.map(({ id }) => id));
  const report = JSON.parse(stdout);
  expect(report.runs[0].summary.accuracy).toMatchObject({ n: 3, stories: 1, interval: null });
  expect(report.comparison.pairs[0].accuracy).toMatchObject({ n: 3, stories: 1 });
  const checked = await app.cli("check", app.file("again.jsonl", rows));
  expect(checked.stdout).toContain("6 rows, 2 stories in 1 family");
});

test.for([
  [["--help"], 0],
  [["check", "missing.jsonl"], 1],
  [["export", "--run", "missing"], 1],
  [["serve", "--host", ""], 2],
  [["check"], 2],
  [["frobnicate"], 2],
  [["export", "--format", "pdf"], 2],
  [["run", "--model", "m", "--strategy", "think", "--dataset", "d", "--limit", "0"], 2],
])("tomscope %j exits with %i", async ([args, expected], { app }) => {
  const { code, stdout, stderr } = await app.cli(...args);
  expect(code).toBe(expected);
  expect(expected === 0 ? stderr : stdout).toBe("");
  expect(stderr).not.toMatch(/\n\s+at /);
});
