import { expect, test } from "vitest";
import { benchmarkFixture, fileOf, readAll } from "../testing/files.ts";

const STORIES = fileOf("meta_data.json", benchmarkFixture("opentom-stories.json"));
const QUESTIONS = fileOf("multihop_so.json", benchmarkFixture("opentom-questions.json"));

test("questions meet their stories in the file's order, with their closed sets of answers", async () => {
  const { rows, dataset, notices } = await readAll({
    ...STORIES,
    isUpload: true,
    cameWith: [QUESTIONS],
  });
  expect(rows.map(({ metadata: m }) => [m.linked, m.question_type, m.question_order])).toEqual([
    ["900", "fine_location", 0],
    ["900", "fullness", 2],
    ["20", "attitude", 1],
  ]);
  expect(rows[0]?.choices?.toSorted()).toEqual(["jar", "tin"]);
  expect(rows[2]).toMatchObject({
    story: expect.stringMatching(/^Ilse stepped out/),
    choices: ["negative", "neutral", "positive"],
    metadata: { story_type: "true_belief" },
  });
  expect(dataset).toMatchObject({ name: "OpenToM · 1 of 7 question files", training: "forbidden" });
  expect(notices).toContainEqual(expect.stringContaining("attitude.json"));
});

test("one question file can be opened instead, with the stories as its companion", async () => {
  const { rows, dataset } = await readAll({ ...QUESTIONS, isUpload: true, cameWith: [STORIES] });
  expect(dataset.name).toBe("OpenToM · multihop_so");
  expect(rows).toEqual((await readAll({ ...STORIES, isUpload: true, cameWith: [QUESTIONS] })).rows);
});

test("either half alone says what it needs", async () => {
  await expect(readAll(QUESTIONS)).rejects.toThrow("Put meta_data.json beside it");
  await expect(readAll(STORIES)).rejects.toThrow(/without their questions.*attitude\.json/);
});

test("a question on an unknown story names both files", async () => {
  const others = benchmarkFixture("opentom-questions.json").replace('"20"', '"21"');
  await expect(
    readAll({ ...STORIES, isUpload: true, cameWith: [fileOf("attitude.json", others)] }),
  ).rejects.toThrow('attitude.json, story "21": meta_data.json has no such story');
});

test("an answer finds its options in any letter case", async () => {
  const text = benchmarkFixture("opentom-questions.json").replace('"neutral"', '" Neutral."');
  const { rows } = await readAll({ ...fileOf("a", text), isUpload: true, cameWith: [STORIES] });
  expect(rows[2]).toMatchObject({ answer: "neutral", metadata: { question_type: "attitude" } });
  expect(rows[2]?.choices).toHaveLength(3);
});
