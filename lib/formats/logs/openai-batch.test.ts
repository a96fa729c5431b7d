import { mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { InputFile } from "../format.ts";
import { fileOf, jsonLines, read, readAll, scratchFolder } from "../testing/files.ts";
import { ASKED, chatBody, outputsOf, QUESTION, STORY } from "../testing/logs.ts";

function request(id: string, body: object = { messages: [ASKED] }): object {
  return { custom_id: id, method: "POST", body: { model: "mock-model", ...body } };
}

function result(id: string, body: object = chatBody({ content: "Mock" }), status = 200): object {
  return { id: "r", custom_id: id, response: { status_code: status, body }, error: null };
}

function readUpload(output: string, ...cameWith: InputFile[]): ReturnType<typeof readAll> {
  return readAll({ ...fileOf("out-2.jsonl", output), isUpload: true, cameWith });
}

test("each reply gets its own prompt, in whatever order the results came", async () => {
  const ids = fc.uniqueArray(fc.stringMatching(/^[\w-]{1,9}$/), { minLength: 1, maxLength: 8 });
  const prompts = fc.string({ unit: "binary" });
  await fc.assert(
    fc.asyncProperty(ids, prompts, async (given, text) => {
      const messagesOf = (id: string): object[] => [{ role: "user", content: id + text }];
      const input = jsonLines(...given.map((id) => request(id, { messages: messagesOf(id) })));
      const sorted = given.toSorted();
      const output = jsonLines(...sorted.map((id) => result(id, chatBody({ content: text + id }))));
      const { rows } = await readUpload(output, fileOf("a", input));
      expect(rows.map(({ calls }) => calls)).toMatchObject(
        sorted.map((id) => [{ messages: messagesOf(id), output: text + id }]),
      );
    }),
    { seed: 6, numRuns: 25 },
  );
});

test("completions and Responses bodies are read like chat", async () => {
  const input = jsonLines(
    request("a", { prompt: ASKED.content }),
    request("b", {
      instructions: "Be brief.",
      input: [{ role: "user", content: [{ type: "input_text", text: ASKED.content }] }],
      metadata: { gold: "urn" },
    }),
  );
  const items = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Mock summary" }] },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "urn" }] },
  ];
  const output = jsonLines(
    result("a", { choices: [{ text: " urn", finish_reason: "length" }] }),
    result("b", { status: "completed", output: items, usage: { output_tokens: 7 } }),
  );
  const { rows } = await readUpload(output, fileOf("a", input));
  const item = { story: STORY, question: QUESTION, model: "mock-model" };
  expect(rows).toMatchObject([
    { ...item, calls: [{ output: " urn", finishReason: "length" }] },
    { ...item, answer: "urn", metadata: { output_tokens: 7 }, calls: [{ finishReason: "stop" }] },
  ]);
  expect(outputsOf(rows[1])).toEqual(["<think>Mock summary</think>urn"]);
});

test("both kinds of failure are questions without a trace, and missing results are counted", async () => {
  const output = jsonLines(
    { custom_id: "a", response: null, error: { code: "batch_expired", message: "Too late" } },
    result("b", { error: { message: "Too long" } }, 400),
  );
  const input = fileOf("a", jsonLines(request("a"), request("b"), request("c")));
  const { rows, notices } = await readUpload(output, input);
  expect(rows).toMatchObject([
    { story: STORY, calls: [], metadata: { error: "Too late" } },
    { story: STORY, calls: [], metadata: { error: "Too long" } },
  ]);
  expect(notices).toContain("Of 3 requests, this output has no result for 1.");
});

test("an output alone finds its input on disk by content, or opens without prompts", async () => {
  const folder = mkdtempSync(path.join(scratchFolder, "batch-"));
  const output = { path: path.join(folder, "x"), name: "x" };
  writeFileSync(output.path, jsonLines(result("a"), result("b")));
  writeFileSync(path.join(folder, "other"), jsonLines(request("z")));
  const alone = await readAll(output);
  expect(alone.rows.map(({ story }) => story)).toEqual(["[No prompt for a]", "[No prompt for b]"]);
  expect(alone.notices.join()).toContain("Give its input file");

  writeFileSync(path.join(folder, "y"), jsonLines(request("b"), request("a")));
  const paired = await readAll(output);
  expect(paired.rows.map(({ story }) => story)).toEqual([STORY, STORY]);
  expect(paired.companions).toMatchObject([{ name: "y" }]);
});

test("inputs with the same ids are told apart by model, then by name, and never by chance", async () => {
  const inputOf = (name: string, model = "mock-model"): InputFile =>
    fileOf(name, jsonLines(request("a", { model, messages: [ASKED] })));
  const chosen = async (...inputs: InputFile[]): Promise<string | undefined> =>
    (await readUpload(jsonLines(result("a")), ...inputs)).companions?.[0]?.name;
  expect(await chosen(inputOf("in-2.jsonl", "other"), inputOf("in-1.jsonl"))).toBe("in-1.jsonl");
  expect(await chosen(inputOf("in-1.jsonl"), inputOf("in-2.jsonl"))).toBe("in-2.jsonl");
  expect(await chosen(inputOf("in-1.jsonl"), inputOf("in-3.jsonl"))).toBeUndefined();
});

test("an input alone is a dataset", async () => {
  const { rows } = await read("in", jsonLines(request("a")));
  expect(rows).toMatchObject([{ story: STORY, question: QUESTION, sourceId: "a", calls: [] }]);
});
