import { expect, test } from "vitest";
import { jsonLines, read } from "../testing/files.ts";
import { ASKED, QUESTION, STORY } from "../testing/logs.ts";

const RESULT = {
  testIdx: 0,
  promptIdx: 0,
  provider: { id: "mock:a", label: "" },
  prompt: { raw: JSON.stringify([ASKED]), label: "{{story}}\n{{question}}" },
  vars: { story: STORY, question: QUESTION, gold: "urn", order: 1 },
  response: { output: "Mock: urn", tokenUsage: { prompt: 40, completion: 3 } },
  success: true,
  score: 1,
};

function readResults(...results: object[]): ReturnType<typeof read> {
  const whole = { evalId: "e", results: { version: 3, prompts: [{}], results }, config: {} };
  return read("out.json", JSON.stringify(whole, null, 2));
}

test("a result's variables are its item, and its grade is metadata", async () => {
  const { format, rows } = await readResults(RESULT);
  expect(format).toBe("promptfoo");
  expect(rows).toMatchObject([
    {
      story: STORY,
      question: QUESTION,
      answer: "urn",
      calls: [{ messages: [ASKED], output: "Mock: urn" }],
      metadata: { order: 1, "score.pass": true, input_tokens: 40 },
    },
  ]);
  expect(rows[0]?.itemMetadata).toEqual({ order: 1 });
  expect((await read("out.jsonl", jsonLines(RESULT))).rows).toEqual(rows);
});

test("each provider and prompt is a run, even where two providers share a name", async () => {
  const { rows } = await readResults(
    RESULT,
    { ...RESULT, promptIdx: 1, prompt: { raw: "x", label: "prompts/steps.txt: Think. {{story}}" } },
    { ...RESULT, promptIdx: 2, provider: { id: "mock:b", label: "warm" } },
    { ...RESULT, promptIdx: 3 },
    { ...RESULT, testIdx: 1 },
  );
  expect(rows.map(({ runName }) => runName)).toEqual([
    "mock:a · prompt 1",
    "mock:a · prompts/steps.txt",
    "warm · prompt 1",
    "mock:a · prompt 1 (2)",
    "mock:a · prompt 1",
  ]);
});

test("a wrong answer is a trace, though it has an error, and a failed request is none", async () => {
  const wrong = { ...RESULT, success: false, failureReason: 1, error: "Expected sack" };
  const failed = { ...wrong, failureReason: 2, error: "Rate limit", response: undefined };
  const { rows } = await readResults(wrong, failed);
  expect(rows).toMatchObject([
    { calls: [{ output: "Mock: urn" }], metadata: { "score.reason": "Expected sack" } },
    { calls: [], metadata: { error: "Rate limit" } },
  ]);
  expect(rows[0]?.metadata).not.toHaveProperty("error");
});

test("only an equals assertion is gold, and a person's rating is marked as one", async () => {
  const asserting = (type: string): object => ({
    ...RESULT,
    vars: {},
    testCase: { assert: [{ type, value: "urn" }] },
    gradingResult: { componentResults: [{ pass: false, assertion: { type: "human" } }] },
  });
  const { rows } = await readResults(asserting("equals"), asserting("not-contains"));
  expect(rows).toMatchObject([
    { story: STORY, answer: "urn", metadata: { "score.human": false } },
    { answer: null },
  ]);
});
