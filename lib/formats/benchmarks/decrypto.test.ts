import { expect, test } from "vitest";
import { checkRow } from "#lib/trace/check-row.ts";
import { benchmarkFixture, read, readBenchmark } from "../testing/files.ts";

test("each recorded turn is a decoding and an interception, graded against its code", async () => {
  const { rows, format } = await readBenchmark("decrypto.json");
  const moves = rows.map((row) => [row.metadata.decrypto_task, row.answer, checkRow(row).outcome]);
  expect(format).toBe("decrypto");
  expect(moves).toEqual([
    ["decode", "2-1-3", "right"],
    ["intercept", "2-1-3", "wrong"],
    ["decode", "2-4-1", "wrong"],
    ["intercept", "2-4-1", "right"],
    ["decode", "4-3-2", "right"],
    ["intercept", "4-3-2", "wrong"],
  ]);
});

test("games that share an episode number stay apart", async () => {
  const { rows } = await readBenchmark("decrypto.json");
  expect(new Set(rows.map(({ metadata }) => metadata.family)).size).toBe(2);
  expect(rows.at(-1).story).toContain("There are no earlier hints.");
});

test("the interceptor sees earlier hints and no keyword, and keeps its own words", async () => {
  const { story, calls } = (await readBenchmark("decrypto.json")).rows[3];
  expect(story).toContain("Earlier hints for keyword 2 were: sail.");
  expect(story).not.toMatch(/piano|boat|lemon|winter/);
  expect(calls[0].output).toBe("Oar is like sail. ANSWER: 2-4-1");
});

test("a code that the game cannot deal is refused, with its place", async () => {
  const damaged = benchmarkFixture("decrypto.json").replace('"432"', '"442"');
  await expect(read("games.json", damaged)).rejects.toThrow(/2.*three different digits/);
});

test("digits saved as text read as numbers do", async () => {
  const quoted = benchmarkFixture("decrypto.json").replace(
    /\[(\d), (\d), (\d)\]/g,
    '["$1", "$2", "$3"]',
  );
  expect(quoted).toContain('["2", "1", "3"]');
  expect((await read("sample", quoted)).rows).toEqual((await readBenchmark("decrypto.json")).rows);
});

test("replies that cannot be matched to turns are not dropped silently", async () => {
  const { notices } = await read(
    "a",
    benchmarkFixture("decrypto.json").replace("[INTERCEPTOR]", ""),
  );
  expect(notices).toContainEqual(expect.stringContaining("only its guesses are kept"));
});
