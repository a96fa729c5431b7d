import { existsSync } from "node:fs";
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

test.for([
  [["--help"], 0],
  [["check", "missing.jsonl"], 1],
  [["export", "--run", "missing"], 1],
  [[], 2],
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
