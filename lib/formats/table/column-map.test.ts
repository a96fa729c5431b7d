import { expect, test } from "vitest";
import type { ReadingOptions } from "#lib/schema/reading.ts";
import { benchmarkFixture, fileOf, jsonLines, type ReadFile, readAll } from "../testing/files.ts";
import { outlineTable } from "./table-outline.ts";

const STORY = "Mina puts a key in the tin and leaves. Ravi moves the key to the jar.";
const QUESTION = "Where will Mina look for the key?";
const ITEM = { story: STORY, question: QUESTION };
const PROMPT = `${STORY}\n${QUESTION}`;
const UNUSUAL = "Pilot, second try\n\nText;Frage;Antwort\ns;q;x\nt;r;y\n";
const NESTED = jsonLines({ ...ITEM, response: { choices: [{ text: "x" }], tokens: 3 } });

function readWith(text: string, options: ReadingOptions = {}): Promise<ReadFile> {
  return readAll({ ...fileOf("mine.txt", text), ...options });
}

test("unusual names under a title are offered, outlined and then mapped", async () => {
  await expect(readWith(UNUSUAL)).rejects.toMatchObject({
    message: expect.stringContaining("--map story="),
    remedy: { option: "map", candidates: ["Text", "Frage", "Antwort"] },
  });
  expect(await outlineTable({ ...fileOf("a", UNUSUAL), map: { story: "text" } })).toEqual({
    columns: [
      { name: "Text", samples: ["s", "t"] },
      { name: "Frage", samples: ["q", "r"] },
      { name: "Antwort", samples: ["x", "y"] },
    ],
    map: { story: "Text" },
    sheets: [],
  });
  const { rows } = await readWith(UNUSUAL, { map: { story: "text", question: "Frage" } });
  expect(rows[1]).toMatchObject({ story: "t", question: "r", metadata: { Antwort: "y" } });
});

test.each(["response.choices.0.text", "response.choices[-1].text"])(
  "the path %s takes its value out of the column, and leaves the rest",
  async (output) => {
    const { rows } = await readWith(NESTED, { map: { output } });
    expect(rows[0]?.calls).toMatchObject([{ output: "x" }]);
    expect(rows[0]?.metadata).toEqual({ response: { tokens: 3 } });
  },
);

test("a path reaches into JSON that is written in a cell", async () => {
  const text = 'story,question,raw\ns,q,"{""text"": ""x""}"';
  const { rows } = await readWith(text, { map: { output: "raw.text" } });
  expect(rows[0]?.calls).toMatchObject([{ output: "x" }]);
});

test("a name that is not there lists those that are, as the outline does", async () => {
  const map = { output: "response.txt" };
  await expect(readWith(NESTED, { map })).rejects.toThrow(
    "story, question, response, response.choices.0.text, response.tokens",
  );
  const outline = await outlineTable({ ...fileOf("a", NESTED), map });
  expect(outline?.columns).toContainEqual({ name: "response.choices.0.text", samples: ["x"] });
});

test("a mapped field may be missing from the first record", async () => {
  const text = jsonLines(ITEM, { ...ITEM, said: "x" });
  const { rows } = await readWith(text, { map: { output: "said" } });
  expect(rows.map(({ calls }) => calls.length)).toEqual([0, 1]);
});

test("a pair is turned round only if it cannot be read as written", async () => {
  const turned = await readWith("prompt,question\ns,q", { map: { prompt: "story" } });
  expect(turned.rows).toMatchObject([{ story: "s" }]);
  expect(turned.notices).toEqual([expect.stringContaining("was read as story=prompt")]);
  const text = "story,question,answer,output\ns,q,a,o";
  expect((await readWith(text, { map: { output: "answer" } })).rows).toMatchObject([
    { answer: null, calls: [{ output: "a" }], metadata: { output: "o" } },
  ]);
});

test("a map settles two rival columns, and an empty name leaves a field unread", async () => {
  const text = "story,question,label,response,completion\ns,q,l,r,c";
  await expect(readWith(text)).rejects.toMatchObject({
    remedy: { option: "map", candidates: ["response", "completion"] },
  });
  expect((await readWith(text, { map: { output: "completion", answer: "" } })).rows).toMatchObject([
    { answer: null, calls: [{ output: "c" }], metadata: { label: "l", response: "r" } },
  ]);
});

test("a map makes a benchmark a plain table", async () => {
  const map = { story: "story_structure" };
  expect((await readWith(benchmarkFixture("exploretom.csv"), { map })).format).toBe("csv");
});

test.each([
  jsonLines({ prompt: PROMPT }),
  jsonLines({ Input: PROMPT, output: "x" }),
  `prompt,n\n"[{'role': 'user', 'content': '${STORY}\\n${QUESTION}'}]",1`,
])("a prompt gives the story and the question (%#)", async (text) => {
  expect((await readWith(text)).rows).toMatchObject([ITEM]);
});

test("a question alone is refused, and read once it is called the prompt", async () => {
  const text = jsonLines({ question: PROMPT, answer: "tin" });
  await expect(readWith(text)).rejects.toThrow("--map prompt=question");
  expect((await readWith(text, { map: { prompt: "question" } })).rows).toMatchObject([ITEM]);
});

test.each(
  [
    { content: "x" },
    [{ role: "assistant", content: [{ type: "text", text: "x" }] }],
    [
      { role: "user", content: "Ask" },
      { role: "assistant", content: "x" },
    ],
  ].map((output) => ({ output })),
)("the output $output is read as its text", async ({ output }) => {
  const { rows } = await readWith(jsonLines({ ...ITEM, output }));
  expect(rows[0]?.calls).toMatchObject([{ output: "x" }]);
});

test("a given model names only the traces that have none", async () => {
  const trace = { ...ITEM, output: "x" };
  const text = jsonLines({ ...trace, strategy: "think" }, { ...trace, model: "own" });
  const { rows, notices } = await readWith(text, { model: "given" });
  expect(rows).toMatchObject([
    { model: "given", runName: "given · think" },
    { model: "own", runName: "own" },
  ]);
  expect(notices).toEqual([expect.stringContaining("the name that you gave was not used")]);
});

test("what is no table has no outline", async () => {
  expect(await outlineTable(fileOf("a.pdf", "%PDF-1.7"))).toBeNull();
});
