import { mkdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { openStore } from "#lib/server/store/store.ts";
import { kill } from "#lib/testing/app.ts";
import { ITEMS, MARBLE, manyRows, runRows } from "#lib/testing/rows.ts";
import { hasSharedData, sharedFiles } from "#lib/testing/shared-data.ts";
import { test } from "#lib/testing/with-app.ts";

async function countRows({ read }) {
  const tables = ["story", "item", "dataset", "datasetRow", "run", "trace", "traceFacet"];
  const counts = await Promise.all(tables.map(async (name) => [name, await read[name].count()]));
  const [{ indexed }] = await read.$queryRaw`
    SELECT count(*) AS indexed FROM TraceSearch WHERE TraceSearch MATCH 'where'`;
  return { ...Object.fromEntries(counts), indexed: Number(indexed) };
}

test("runs on the same items share their stories and their dataset", async ({ app }) => {
  const first = await app.import("a.jsonl", runRows("tracker"));
  const second = await app.import("b.jsonl", runRows("guesser").reverse());

  expect(second.datasets).toEqual(first.datasets);
  expect(await countRows(openStore(app.data))).toMatchObject({
    story: 2,
    item: 3,
    dataset: 1,
    datasetRow: 3,
    run: 2,
    trace: 6,
  });
});

test("a file with two models is two runs, on a dataset that lists each item once", async ({
  app,
}) => {
  const result = await app.import("both.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  expect(result.runs).toMatchObject([
    { name: "tracker", traces: 3 },
    { name: "guesser", traces: 3 },
  ]);
  expect(result.datasets).toMatchObject([{ items: 3 }]);
});

test("the same file twice adds nothing, under any name", async ({ app }) => {
  const first = await app.import("a.jsonl", runRows("tracker"));
  const again = await app.import("copy.jsonl", runRows("tracker"));
  expect(again).toMatchObject({ alreadyStored: true, runs: first.runs });
  expect(await app.records("export")).toHaveLength(3);
});

test("a fault late in a file names file, row and cause, and leaves nothing", async ({ app }) => {
  await app.import("good.jsonl", runRows("tracker"));
  const store = openStore(app.data);
  const before = await countRows(store);

  const rows = [...runRows("guesser"), ...manyRows(700), { story: MARBLE, output: "x" }];
  const { code, stdout, stderr } = await app.cli("import", app.file("bad.jsonl", rows));
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/bad\.jsonl, line 704: .*question/);
  expect(await countRows(store)).toEqual(before);
});

test("a bad file does not keep the next one out", async ({ app }) => {
  const { code, stderr } = await app.cli("import", "missing.csv", app.file("b.jsonl", ITEMS));
  expect(code).toBe(1);
  expect(stderr).toContain("missing.csv");
  expect(await openStore(app.data).read.datasetRow.count()).toBe(3);
});

test("a dry run previews a folder and an archive, and stores nothing", async ({ app }) => {
  await app.import("a.jsonl", runRows("tracker"));
  mkdirSync(path.join(app.folder, "out"));
  app.file("out/all.jsonl", (await app.cli("export", "--format", "archive")).stdout);
  app.file("out/b.jsonl", runRows("guesser"));
  app.file("out/plot.png", "");

  const { code, stdout, stderr } = await app.cli("import", "--dry-run", "a.jsonl", "out");
  expect(code).toBe(0);
  expect(stdout.split("\n").filter((line) => /^\S/.test(line))).toEqual([
    "a.jsonl: JSON Lines table. Run, 3 records. Already imported.",
    "out/all.jsonl: tomscope archive. Archive, 3 traces.",
    "out/b.jsonl: JSON Lines table. Run, 3 records.",
  ]);
  expect(stderr).toContain("out/plot.png");
  expect(await openStore(app.data).read.run.count()).toBe(1);
});

test("a killed import shows nothing, and importing again stores each row once", async ({ app }) => {
  const store = openStore(app.data);
  const file = app.file("many.jsonl", manyRows(3000));
  const child = app.spawn("import", file);
  await expect.poll(() => store.read.trace.count(), { timeout: 60_000, interval: 5 }).not.toBe(0);
  await kill(child);
  expect(await app.records("export")).toEqual([]);

  await app.records("import", "--json", file);
  expect(await countRows(store)).toMatchObject({ run: 1, trace: 3000, indexed: 3000 });
});

test("text comes back exactly, however odd", async ({ app }) => {
  const odd = "a\0b \ud800 \r\n  '); DROP TABLE Trace; -- <script> \\u0000";
  const row = { story: odd, question: odd, answer: odd, output: odd, model: odd, [odd]: odd };
  await app.import("odd.jsonl", [row]);
  const [record] = await app.records("export");
  expect(record).toMatchObject({ story: odd, question: odd, output: odd });
  expect(Object.values(record.metadata)).toEqual([odd]);
});

test.skipIf(!hasSharedData)("the 20 published runs import and join by item", async ({ app }) => {
  const results = await app.records("import", "--json", ...sharedFiles("traces-"));
  expect(results).toHaveLength(20);
  expect(await countRows(openStore(app.data))).toMatchObject({
    // One Hi-ToM story comes both with and without a final line break, and text is kept exactly.
    story: 18 + 1 + 15,
    item: 90 + 15,
    dataset: 2,
    run: 20,
    trace: 14 * 90 + 6 * 15,
  });
});
