import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, jsonLines, read, readAll } from "../testing/files.ts";
import { ASKED, logFixture, outputsOf, QUESTION, STORY } from "../testing/logs.ts";

const DATE = "2026-12-25T19-10-29.367211";
const GENERATED = logFixture(`samples_plums_${DATE}.jsonl`);
const RESULTS = logFixture(`results_${DATE}.json`);

function sampleOf(prompt: unknown, others: object = {}): object {
  const gen_args_0 = { arg_1: {}, arg_0: prompt };
  return {
    doc_id: 0,
    doc: {},
    target: "urn",
    arguments: { gen_args_0 },
    resps: [["Mock"]],
    ...others,
  };
}

test("a document gives a trace for each repeat, not for each filter", async () => {
  const { rows, dataset, companions } = await readAll(GENERATED);
  expect([dataset.name, companions?.[0]?.name]).toEqual(["plums", RESULTS.name]);
  expect(rows.map(({ sourceId, metadata }) => `${sourceId}.${metadata.repeat}`)).toEqual([
    "0.1",
    "0.2",
    "1.1",
    "1.2",
  ]);
  expect(rows[0]).toMatchObject({
    story: STORY,
    question: QUESTION,
    answer: "urn",
    choices: ["sack", "urn"],
    model: "mock-model",
    metadata: {
      "score.exact_match.strict": 0,
      "score.exact_match.loose": 1,
      "extracted.loose": "urn",
    },
    itemMetadata: { kind: "false belief" },
  });
  expect(outputsOf(rows[1])).toEqual(["Mock text. ANSWER: sack"]);
  expect(rows[1]?.metadata).not.toHaveProperty("score.exact_match.loose");
});

test("a likelihood task has no traces, and keeps the likeliest option as data", async () => {
  const { rows, notices } = await readAll(logFixture(`samples_plums_choice_${DATE}.jsonl`));
  expect(rows).toMatchObject([
    { calls: [], runName: null, choices: ["sack", "urn"], answer: "urn" },
    { calls: [], answer: "sack" },
  ]);
  for (const { metadata, answer } of rows) {
    expect(metadata.likeliest_option === answer).toBe(metadata["score.acc"] === 1);
    expect(metadata.log_likelihoods).toHaveLength(2);
  }
  expect(notices.join()).toContain("the model writes nothing");
});

test("results name the model only if they are of the same evaluation", async () => {
  const upload = { ...GENERATED, isUpload: true };
  const modelWith = async (
    samples: string,
    results: string,
  ): Promise<string | null | undefined> => {
    const cameWith = [{ ...RESULTS, name: results }];
    return (await readAll({ ...upload, name: samples, cameWith })).rows[0]?.model;
  };
  expect(await modelWith("mine.jsonl", RESULTS.name)).toBe("mock-model");
  expect(await modelWith(GENERATED.name, "results.json")).toBe("mock-model");
  expect(await modelWith(GENERATED.name, "results_2001-01-01T00-00-00.1.json")).toBeNull();
  expect((await readAll(upload)).notices.join()).toContain("--model");
  expect((await readAll({ ...upload, model: "mine" })).rows[0]?.runName).toBe("mine");
});

test("results alone say which files to give", async () => {
  const { rows, notices } = await readAll(RESULTS);
  expect([rows, notices]).toEqual([[], [expect.stringContaining("--log_samples")]]);
});

test("chat prompts, chat markup and the lists of 2024 all give messages", async () => {
  const marked = `<|im_start|>user\n${ASKED.content}<|im_end|>\n<|im_start|>assistant\n<think>`;
  const samples = [
    sampleOf([JSON.stringify([ASKED])]),
    sampleOf(marked),
    sampleOf("", { arguments: [[ASKED.content, {}]], target: "['urn']" }),
  ];
  const { rows } = await read("samples.jsonl", JSON.stringify(samples, null, 2));
  expect(rows).toHaveLength(3);
  for (const row of rows) {
    expect(row).toMatchObject({ story: STORY, answer: "urn", calls: [{ messages: [ASKED] }] });
  }
  expect(rows[1]?.calls[0]?.prefill).toBe("<think>");
});

test("a document's one field may hold both story and question", async () => {
  const sample = sampleOf(`Be brief.\n${ASKED.content}`, { doc: { question: ASKED.content } });
  const { rows } = await read("samples.jsonl", jsonLines(sample));
  expect(rows).toMatchObject([{ story: STORY, question: QUESTION }]);
});

test("a last line that is cut short is left out aloud, and an earlier one is refused", async () => {
  const text = readFileSync(GENERATED.path, "utf8");
  const { rows, notices } = await readAll(fileOf("s.jsonl", text.slice(0, -50)));
  expect(rows).toHaveLength(4);
  expect(notices).toContain("The last line is cut short, and was left out (line 4).");
  await expect(read("s.jsonl", `${text.slice(0, -50)}\n${text}`)).rejects.toThrow(
    "s.jsonl, line 4",
  );
});
