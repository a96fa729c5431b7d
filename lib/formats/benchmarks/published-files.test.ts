import { readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { hasSharedData, sharedPath } from "#lib/testing/shared-data.ts";
import type { FileRow } from "../format.ts";
import { type ReadFile, readAll } from "../testing/files.ts";

/** Every file of a folder, at any depth, whose path matches. */
function readFolder(folder: string, pattern = /\.\w+$/): Promise<ReadFile[]> {
  const root = sharedPath("data", folder);
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  return Promise.all(
    names
      .filter((name) => pattern.test(name))
      .map((name) => readAll({ path: path.join(root, name), name: path.basename(name) })),
  );
}

function rowsOf(files: ReadFile[]): FileRow[] {
  return files.flatMap((file) => file.rows);
}

function tally(rows: FileRow[], slice: string): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { metadata } of rows) {
    const value = String(metadata[slice]);
    counts[value] = (counts[value] ?? 0) + 1;
  }
  return counts;
}

describe.skipIf(!hasSharedData)("the published files", { timeout: 60_000 }, () => {
  test.each([
    ["tomi", 1500, 250, /\.txt$/],
    ["tomi-paraphrased", 600, 600, /\.txt$/],
    ["tomi-fixed", 496, 434],
    ["percept-tomi", 277, 249],
    ["hi-tom", 600 + 60, 60],
    ["exploretom", 491, 36],
    ["bigtom", 25 * (109 + 41), 109],
    ["classic-false-belief", 15, 15],
    ["adv-csfb", 57 * 2 + 36 * 3, 20],
    ["opentom", 1380, 60, /meta_data/],
    ["fantom", 508, 40],
    ["tomchallenges", 72, 12],
    ["decrypto", 72, 36],
  ])("%s has %i rows in %i linked groups", async (folder, count, groups, pattern = undefined) => {
    const files = await readFolder(folder, pattern);
    const rows = rowsOf(files);
    expect(rows).toHaveLength(count);
    expect(Object.keys(tally(rows, "linked"))).toHaveLength(groups);
    expect(rows.filter(({ choices, answer }) => choices?.includes(answer ?? "") === false)).toEqual(
      [],
    );
    expect(new Set(files.map(({ dataset }) => dataset.name)).size).toBe(files.length);
    expect(files.filter(({ dataset }) => !dataset.credit || !dataset.licence)).toEqual([]);
  });

  test("ToM-RL has its sources' rows, and slices in the test file", async () => {
    const [tests, training] = (await readFolder("tom-rl")).map((file) => file.rows);
    expect(tally(training, "data_source")).toEqual({ hi_tom: 666, explore_tom: 379 });
    expect(tally(tests, "data_source")).toEqual({ hi_tom: 334, explore_tom: 396, tomi: 396 });
    expect(Object.keys(tally(tests, "question_order"))).toEqual(["0", "1", "2", "3", "4"]);
  });

  test("BigToM's templates expand into exactly the published conditions", async () => {
    const expanded = rowsOf(await readFolder("bigtom", /bigtom\.csv/));
    const texts = new Set(expanded.map((row) => JSON.stringify(row)));
    const published = rowsOf(await readFolder("bigtom", /stories\.csv/));
    expect(published.filter((row) => texts.has(JSON.stringify(row)))).toHaveLength(25 * 41);
    const rightFirst = expanded.filter(({ choices, answer }) => choices?.[0] === answer);
    expect(rightFirst.length / expanded.length).toBeCloseTo(0.5, 1);
  });

  test("the classic tables are told apart by their wording alone", async () => {
    for (const author of ["Dodell-Feder", "Kosinski", "Ullman"]) {
      const file = sharedPath("data", "classic-false-belief", `${author.toLowerCase()}.csv`);
      expect((await readAll({ path: file, name: "a" })).dataset.credit).toContain(author);
    }
  });

  test("SimpleToM's outputs are five runs, and the router's table is none", async () => {
    const rows = rowsOf(await readFolder("simpletom"));
    const traces = rows.filter((row) => row.runName !== null);
    expect(traces).toHaveLength(204 + 6);
    expect(new Set(traces.map((row) => row.runName)).size).toBe(5);
    expect(traces.filter((row) => /Story:|Answer|\n/.test(row.story + row.question))).toEqual([]);
    const questions = rows.filter((row) => row.runName === null);
    expect(tally(questions, "question_type")).toEqual({
      mental_state: 97,
      behavior: 85,
      judgment: 89,
    });
  });

  test("ToMBench has each question in both languages, and no option keeps its letter", async () => {
    const rows = rowsOf(await readFolder("tombench"));
    expect(tally(rows, "language")).toEqual({ Chinese: 391, English: 391 });
    const options = rows.flatMap((row) => row.choices ?? []);
    expect(options.filter((option) => /^[A-D][.:]/.test(option))).toEqual([]);
  });
});
