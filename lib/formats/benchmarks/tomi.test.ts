import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { benchmarkFixture, fileOf, read, readAll, readBenchmark } from "../testing/files.ts";

const STORIES = benchmarkFixture("tomi.txt");
const TAGS = benchmarkFixture("tomi.trace");

function readTagged(tags: string) {
  return readAll({
    ...fileOf("a.txt", STORIES),
    isUpload: true,
    cameWith: [fileOf("a.trace", tags)],
  });
}

test("a question has its story without numbers, and its tags as slices", async () => {
  const { rows, dataset, notices } = await readTagged(TAGS);
  expect(rows[1]).toMatchObject({
    story: expect.stringMatching(/^Mina entered the shed\.\n.*blue_jar\.$/s),
    question: "Where will Mina look for the whistle?",
    answer: "red_tin",
    metadata: { question_type: "first_order_0_tom", story_type: "false_belief" },
  });
  expect(rows.map(({ metadata }) => [metadata.question_order, metadata.belief])).toEqual([
    [0, undefined],
    [1, "false belief"],
    [2, "false belief"],
    [1, "true belief"],
  ]);
  expect(dataset).toMatchObject({ name: "ToMi · a", republishing: "forbidden" });
  expect(notices).toEqual([]);
});

test("without tags, the order comes from the wording and a notice says what is missing", async () => {
  const { rows, notices } = await read("a.txt", STORIES);
  expect(rows.map((row) => row.metadata.question_order)).toEqual([0, 1, 2, 1]);
  expect(notices).toEqual([expect.stringContaining("No a.trace")]);
});

test("other wording is credited to those who paraphrased it", async () => {
  const reworded = STORIES.replace(/entered|exited|is in/g, "slipped past");
  expect((await read("a.txt", reworded)).dataset.credit).toContain("Kim et al. 2025");
});

test("one story is linked across ToMi's copies, whatever its numbering", async () => {
  const files = await Promise.all(
    ["tomi.txt", "tomi-fixed.jsonl", "percept-tomi.csv"].map(readBenchmark),
  );
  expect(files.map((file) => file.format)).toEqual(["tomi", "tomi-fixed", "percept-tomi"]);
  const links = files.flatMap(({ rows }) => rows.map((row) => row.metadata.linked));
  expect([...new Set(links)]).toEqual([expect.any(String)]);
  expect(files[1]?.rows[1]).toMatchObject({ choices: null, metadata: { belief: "false belief" } });
  expect(files[2]?.rows[1]).toMatchObject({ story: files[0]?.rows[1]?.story, sourceId: "8" });
});

describe("a .trace that does not belong to the stories is refused", () => {
  const lines = TAGS.trim().split("\n");
  test.each([
    ["shorter", lines.slice(0, 3), "a.trace: it ends after 3 questions, but a.txt has more"],
    ["longer", [...lines, ...lines], "a.trace, line 5: a.txt has only 4 questions"],
    ["in another order", lines.toReversed(), 'a.trace, line 1: the tag "first_order_1_no_tom"'],
    ["something else", ["hello"], "a.trace, line 1: this does not end in a question type"],
  ])("%s", async (_, tags, message) => {
    await expect(readTagged(tags.join("\n"))).rejects.toThrow(message);
  });
});

test.each([
  ["tags alone", TAGS, "Import a.txt, with this file beside it"],
  ["a lost line", STORIES.replace(/^4 .*\n/m, ""), /line 4: "5 Ravi.* should start with 4/],
  ["a lost answer", STORIES.replace("\tblue_jar", ""), "line 6: the question has no answer"],
  ["a cut file", `${STORIES}1 Mina entered`, "line 25: the story that starts here has no question"],
])("%s: the error has the place and the cause", async (_, content, message) => {
  await expect(read("a.txt", content)).rejects.toThrow(message);
});

test("line endings, blank lines and spaces for tabs change nothing", async () => {
  const { rows } = await read("a.txt", STORIES);
  const endings = fc.constantFrom("\r\n", "\r", "\n\n", " \n", "\t\r\n  ");
  const property = fc.asyncProperty(endings, fc.constantFrom("\t", "    "), async (ending, tab) => {
    const saved = STORIES.replaceAll("\t", tab).replaceAll("\n", ending);
    expect((await read("a.txt", saved)).rows).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
