import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, read, readAll } from "../testing/files.ts";
import { ASKED, logFixture, outputsOf, QUESTION, STORY } from "../testing/logs.ts";
import { zipOf } from "../testing/zip-of.ts";

const HEADER = { status: "success", eval: { task: "plums", model: "mock/model" }, plan: {} };
const REPLY = { role: "assistant", content: "Mock: urn", source: "generate" };
const SAMPLE = { id: 1, epoch: 1, input: ASKED.content, target: "urn", messages: [ASKED, REPLY] };

function readSamples(...samples: object[]): ReturnType<typeof read> {
  return read("log", JSON.stringify({ ...HEADER, samples }, null, 1));
}

test("each epoch of a sample is a trace, with the log's grade as metadata only", async () => {
  const { format, dataset, rows } = await readAll(logFixture("mock-epochs.eval"));
  expect([format, dataset.name]).toEqual(["inspect", "plums"]);
  expect(rows.map(({ sourceId, metadata }) => [sourceId, metadata.epoch])).toEqual([
    ["belief", 1],
    ["reality", 1],
    ["belief", 2],
    ["reality", 2],
  ]);
  expect(rows[0]).toMatchObject({
    story: STORY,
    question: QUESTION,
    answer: "urn",
    runName: "mockllm/model · chain_of_thought",
    metadata: { kind: "false belief", "score.includes": "C", input_tokens: 40, output_tokens: 9 },
  });
  expect(rows[0]?.itemMetadata).toEqual({ kind: "false belief" });
  expect(rows[0]?.calls[0]?.messages[0]?.content).toContain("step-by-step");
  expect(rows[1]).toMatchObject({ story: STORY, question: "Where is the plum really?" });
});

test("reasoning comes before the reply, and only its summary if it is redacted", async () => {
  const { rows, notices } = await readAll(logFixture("mock-epochs.eval"));
  expect(rows.slice(0, 2).flatMap(outputsOf)).toEqual([
    "<think>Mock reasoning. Mira left before the plum moved.</think>ANSWER: urn",
    "<think>Mock summary.</think>ANSWER: sack",
  ]);
  expect(notices.join()).toMatch(/only its summary/);
  expect(notices.join()).toMatch(/only the first counts as gold/);
});

test("a sample that failed is a question with its error, and no wrong answer", async () => {
  const { rows, notices } = await readAll(logFixture("mock-epochs.eval"));
  expect(rows[3]).toMatchObject({ calls: [], runName: null });
  expect(rows[3]?.metadata.error).toContain("ran out of values");
  expect(notices.join()).toContain("got no reply");
});

test("both containers give the same rows", async () => {
  const json = await readAll(logFixture("mock-epochs.json"));
  expect(json.rows).toEqual((await readAll(logFixture("mock-epochs.eval"))).rows);
});

test("a letter as target becomes its option", async () => {
  const { rows } = await readAll(logFixture("mock-choice.eval"));
  expect(rows).toMatchObject([{ question: QUESTION, choices: ["sack", "urn"], answer: "urn" }]);
});

test("replies that Inspect rewrote after shuffling are pointed out", async () => {
  const { notices } = await readAll(logFixture("mock-shuffle.eval"));
  expect(notices.join()).toContain("not the model's own words");
});

test("a self-critique gives two calls, and a worked example none", async () => {
  const [row] = (await readAll(logFixture("mock-critique.eval"))).rows;
  expect(row).toMatchObject({ story: STORY, question: QUESTION });
  expect(outputsOf(row)).toEqual([
    "Mock first try.\nANSWER: sack",
    "Mock second try.\nANSWER: urn",
  ]);
  expect(row?.calls.map(({ messages }) => messages.length)).toEqual([3, 5]);
});

test("a tool call is shown, and its result is among the next call's messages", async () => {
  const [row] = (await readAll(logFixture("mock-tools.eval"))).rows;
  expect(outputsOf(row)[0]).toBe('Mock text.\n<tool_call>peek({"place":"urn"})</tool_call>');
  expect(row?.calls[1]?.messages.at(-1)).toEqual({ role: "tool", content: "empty" });
});

test("attachments are put in place, whether they come first or last", async () => {
  const attachments = { a1: "Mock: the urn", unused: "x" };
  const sample = {
    ...SAMPLE,
    messages: [ASKED, { ...REPLY, content: "attachment://a1" }],
    output: {},
  };
  const { rows } = await readSamples({ ...sample, attachments }, { attachments, ...sample });
  expect(rows.flatMap(outputsOf)).toEqual(["Mock: the urn", "Mock: the urn"]);
});

test("an output that a solver set without a message is the trace", async () => {
  const output = { choices: [{ message: REPLY, stop_reason: "max_tokens" }] };
  const { rows } = await readSamples({ ...SAMPLE, messages: [ASKED], output });
  expect(rows[0]?.calls).toMatchObject([{ output: "Mock: urn", finishReason: "length" }]);
});

function endingIn(content: string, output: object, stop_reason: string): object {
  const message = { ...REPLY, content };
  const choices = [{ message, stop_reason }];
  return { ...SAMPLE, messages: [ASKED, message], output: { choices, ...output } };
}

test("a provider's error in the assistant's turn is not taken for the model's words", async () => {
  const { rows } = await readSamples(
    endingIn("The maximum context is 8 tokens.", {}, "model_length"),
    endingIn("Your prompt was flagged.", {}, "content_filter"),
    endingIn("", { error: "Upstream broke" }, "unknown"),
    endingIn("Mock: the u", { usage: { output_tokens: 3 } }, "model_length"),
  );
  expect(rows.map((row) => [outputsOf(row), row.metadata.error])).toEqual([
    [[], "The maximum context is 8 tokens."],
    [[], "Your prompt was flagged."],
    [[], "Upstream broke"],
    [["Mock: the u"], undefined],
  ]);
});

test("an invalidated sample is marked, and pointed out", async () => {
  const invalidation = { author: "lead", reason: "Wrong prompt" };
  const { rows, notices } = await readSamples({ ...SAMPLE, invalidation }, SAMPLE);
  expect(rows.map(({ metadata }) => metadata.invalidated)).toEqual(["Wrong prompt", undefined]);
  expect(notices.join()).toContain("invalidated in Inspect");
});

test("sound does not count towards a sample's size, however often it is played", async () => {
  const sound = { type: "audio", audio: "attachment://a1" };
  const input = [{ role: "user", content: [ASKED.content, ...Array(40).fill(sound)] }];
  const attachments = { a1: `data:audio/wav;base64,${"A".repeat(1e6)}` };
  const { rows } = await readSamples({ ...SAMPLE, input, attachments });
  expect(rows.flatMap(outputsOf)).toEqual(["Mock: urn"]);
});

test("the first version's one score is read, and a newer version is pointed out", async () => {
  const log = (version: number) =>
    JSON.stringify({ version, ...HEADER, samples: [{ ...SAMPLE, score: { value: "C" } }] });
  expect(await read("log", log(1))).toMatchObject({
    rows: [{ metadata: { score: "C" } }],
    notices: [],
  });
  expect((await read("log", log(3))).notices).toEqual([expect.stringContaining("of version 3")]);
});

test("a category named scenario is not taken for the story", async () => {
  const metadata = { scenario: "second-order false belief, with a distractor" };
  expect((await readSamples({ ...SAMPLE, metadata })).rows).toMatchObject([
    { story: STORY, metadata },
  ]);
});

test("a run that was killed opens by its journal, and one without that by its samples", async () => {
  const samples = {
    "samples/10_epoch_1.json": { ...SAMPLE, id: 10 },
    "samples/9_epoch_1.json": { ...SAMPLE, id: 9 },
  };
  const killed = await read(
    "log",
    await zipOf({ "_journal/start.json": { eval: HEADER.eval }, ...samples }),
  );
  expect(killed.rows).toMatchObject([{ sourceId: "9", model: "mock/model" }, { sourceId: "10" }]);
  expect(killed.notices.join()).toContain("did not finish");
  const bare = await readAll({ ...fileOf("log", await zipOf(samples)), model: "mine" });
  expect(bare.rows.map(({ model }) => model)).toEqual(["mine", "mine"]);
});

test("a sample whose id is empty is not lost", async () => {
  const { rows } = await read("log", await zipOf({ "samples/_epoch_1.json": SAMPLE }));
  expect(rows).toHaveLength(1);
});

test("a log without samples has no rows and says why", async () => {
  const { rows, notices } = await read("log", JSON.stringify({ ...HEADER, samples: null }));
  expect(rows).toEqual([]);
  expect(notices).toEqual(["The log holds no samples, so there is nothing to store."]);
});

test("a JSON log that is cut short is refused", async () => {
  const text = readFileSync(logFixture("mock-epochs.json").path, "utf8");
  await expect(read("log.json", text.slice(0, -2000))).rejects.toThrow("breaks off here");
});
