import fc from "fast-check";
import { expect, test } from "vitest";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { Row } from "#lib/schema/row.ts";
import { fileOf, jsonLines, parquetOf, read, readAll } from "../testing/files.ts";
import { ASKED, chatBody, outputsOf, QUESTION, STORY } from "../testing/logs.ts";

const said = (content: unknown, others: object = {}): object => ({
  role: "assistant",
  content,
  ...others,
});
const THOUGHT = "<think>Mock: Mira left.</think>urn";
const shareGpt = [
  { from: "human", value: ASKED.content },
  { from: "gpt", value: THOUGHT },
];

test.each([
  [
    "reasoning_content",
    { messages: [ASKED, said("urn", { reasoning_content: "Mock: Mira left." })] },
  ],
  ["reasoning", { messages: [ASKED, said("urn", { reasoning: "Mock: Mira left." })] }],
  ["tags and a copy", { messages: [ASKED, said(THOUGHT, { reasoning: "Mock: Mira left." })] }],
  [
    "parts",
    [
      ASKED,
      said([
        { type: "thinking", thinking: "Mock: Mira left." },
        { type: "text", text: "urn" },
      ]),
    ],
  ],
  ["ShareGPT", { conversations: shareGpt }],
  [
    "a reply beside the messages",
    { messages: [ASKED], response: "urn", reasoning: "Mock: Mira left." },
  ],
  ["a body beside the messages", { messages: [ASKED], response: chatBody({ content: THOUGHT }) }],
  ["a body with the messages", { messages: [ASKED], ...chatBody({ content: THOUGHT }) }],
  [
    "a pair",
    { request: { body: { messages: [ASKED] } }, response: chatBody({ content: THOUGHT }) },
  ],
  ["a pair with a bare message", { request: { messages: [ASKED] }, response: said(THOUGHT) }],
])("%s gives the same trace as lines and as a list", async (_, record) => {
  const call = { messages: [ASKED], output: THOUGHT };
  const row = { story: STORY, question: QUESTION, choices: null, calls: [call] };
  expect((await read("log", jsonLines(record, record))).rows).toMatchObject([row, row]);
  expect((await read("log", JSON.stringify([record], null, 2))).rows).toMatchObject([row]);
});

test("a file may be one conversation, or a table of them", async () => {
  const messages = [ASKED, said("urn")];
  const csv = `id,messages\n1,"${JSON.stringify(messages).replaceAll('"', '""')}"\n`;
  const contents = [
    JSON.stringify(messages),
    JSON.stringify({ messages }, null, 2),
    jsonLines(...messages),
    parquetOf([{ messages }]),
    csv,
  ];
  for (const content of contents) {
    const { format, rows } = await read("log", content);
    expect([format, rows.map(outputsOf)]).toEqual(["chat-log", [["urn"]]]);
  }
});

test("each reply is a call, and a follow-up is not taken for the question", async () => {
  const messages = [ASKED, said("sack"), { role: "user", content: "Are you sure?" }, said("urn")];
  const [row] = (await read("log", jsonLines({ messages }))).rows;
  expect(row).toMatchObject({ story: STORY, question: QUESTION });
  expect(outputsOf(row)).toEqual(["sack", "urn"]);
  expect(row?.calls[1]?.messages).toEqual(messages.slice(0, 3));
});

test("the reply to a worked example is no call", async () => {
  const example = { role: "user", content: "Ola hid a key in the tin. Where is the key?" };
  const { rows } = await read(
    "log",
    jsonLines({ messages: [example, said("tin"), ASKED, said("urn")] }),
  );
  expect(rows.map(outputsOf)).toEqual([["urn"]]);
});

test("a long conversation is not stored once for each of its replies", async () => {
  const turn = [{ role: "user", content: "x".repeat(5000) }, said("Mock")];
  const messages = Array.from({ length: 40 }, () => turn).flat();
  const calls = (await read("log", jsonLines({ messages }))).rows[0]?.calls ?? [];
  expect(calls.map((call) => call.messages.length)).toEqual([...Array(39).fill(1), 79]);
});

test("a record's own fields give the gold answer, the model and metadata", async () => {
  const messages = [ASKED, said("urn")];
  const record = { id: 7, messages, gold: "urn", reward: 1, metadata: { order: 1 } };
  const log = fileOf("log", jsonLines(record, { ...record, model: "named" }));
  const { rows } = await readAll({ ...log, model: "mine" });
  expect(rows).toMatchObject([{ sourceId: "7", answer: "urn", model: "mine" }, { model: "named" }]);
  expect([rows[0]?.metadata, rows[0]?.itemMetadata]).toEqual([
    { reward: 1, order: 1 },
    { order: 1 },
  ]);
});

test("a table with story, question and output stays a table, whatever else it has", async () => {
  const record = { story: "Told elsewhere.", question: "Who?", messages: [ASKED, said("urn")] };
  expect((await read("log", jsonLines({ ...record, output: "sack" }))).format).toBe("jsonl");
  const { rows } = await read("log", jsonLines(record));
  expect(rows).toMatchObject([{ story: "Told elsewhere.", calls: [{ output: "urn" }] }]);
});

test("a last line that is whole but wrong is refused, not dropped", async () => {
  const line = JSON.stringify({ messages: [{ role: "system" }, ASKED, said("urn")] });
  const text = `${line}\n${line.slice(0, -1)},}\n`;
  await expect(read("log", text)).rejects.toThrow("log, line 2: this is not valid JSON");
});

test("a reply is kept exactly, whatever it holds", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const { rows } = await read("log", jsonLines({ messages: [ASKED, said(text)] }));
      expect(rows.map(outputsOf)).toEqual([[text]]);
    }),
    { seed: 6, numRuns: 30 },
  );
});

test("any log's record with parts of the wrong type gives sound rows or a plain refusal", async () => {
  const keys = fc.constantFrom(
    ...["role", "content", "type", "text", "message", "messages", "choices", "body", "output"],
    ...["request", "response", "error", "metadata", "reasoning", "tool_calls", "story", "question"],
    ...["arguments", "resps", "target", "input", "attachments", "vars", "testCase", "__proto__"],
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "", "assistant", "reasoning", ASKED, ASKED.content),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(keys, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const layouts: ((odd: object) => string)[] = [
    (odd) => JSON.stringify({ eval: { task: "t", model: "m" }, samples: [{ id: 1, ...odd }] }),
    ...[
      { messages: [ASKED] },
      { doc_id: 0, doc: {}, resps: [["Mock"]] },
      { custom_id: "a", response: { body: {} } },
      { provider: {}, prompt: {}, success: true, promptIdx: 0 },
    ].map((sound) => (odd: object) => jsonLines(sound, { ...sound, ...odd })),
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...layouts),
      fc.dictionary(keys, value),
      async (write, odd) => {
        const file = { ...fileOf("log", write(odd)), isUpload: true };
        const { rows } = await readAll(file).catch((error) => {
          if (isTomscopeError(error)) return { rows: [] };
          throw error;
        });
        for (const row of rows) expect(Row.safeParse(row).error).toBeUndefined();
      },
    ),
    { seed: 6, numRuns: 100 },
  );
});
