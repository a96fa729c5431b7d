import { expect, test } from "vitest";
import type { ReadingOptions } from "#lib/schema/reading.ts";
import { fileOf, jsonLines, type ReadFile, readAll } from "../testing/files.ts";

const STORY = "Mina puts a key in the tin and leaves. Ravi moves the key to the jar.";
const QUESTION = "Where will Mina look for the key?";
const ITEM = { story: STORY, question: QUESTION };

function read(text: string, options: ReadingOptions = {}): Promise<ReadFile> {
  return readAll({ ...fileOf("mine.txt", text), ...options });
}

test.each(["gold", "ground_truth", "Correct Answer"])(
  "a column named %s is the gold answer, even beside `answer`",
  async (name) => {
    const { rows, notices } = await read(
      jsonLines({ ...ITEM, answer: "jar", [name]: "tin", output: "The jar." }),
    );
    expect(rows[0]).toMatchObject({ answer: "tin", metadata: { answer: "jar" } });
    expect(rows[0]?.itemMetadata).toEqual({});
    expect(notices.join()).toContain("may be the model's");
  },
);

test("a scenario that only names a kind of story gives way to the prompt", async () => {
  const prompt = `${STORY}\n${QUESTION}`;
  const { rows } = await read(jsonLines({ scenario: "false belief", prompt, output: "tin" }));
  expect(rows[0]).toMatchObject({ ...ITEM, metadata: { scenario: "false belief" } });
});

test("a scenario that is a story is kept beside a prompt", async () => {
  const { rows } = await read(jsonLines({ scenario: STORY, question: QUESTION, prompt: "Go on." }));
  expect(rows[0]).toMatchObject(ITEM);
});

test("a table without a header is refused with the flag, and then loses no record", async () => {
  const text = `${STORY},${QUESTION},tin\nAnother story.,Where is it?,jar\n`;
  await expect(read(text)).rejects.toThrow(/reads like a record.*--headerless/);
  const map = { story: "1", question: "2", answer: "3" };
  const { rows } = await read(text, { headerless: true, map });
  expect(rows.map(({ answer }) => answer)).toEqual(["tin", "jar"]);
});

test("stray quotes that swallow rows get a notice, and a quoted paragraph gets none", async () => {
  const header = "story\tquestion\toutput\n";
  const stray = await read(`${header}s\tq\t"It is\nt\tr\tthe tin"\n`);
  expect(stray.notices.join()).toContain("look like rows of their own");
  const prose = await read('story,question,output\ns,q,"First, it moved.\nThen, well, it did."\n');
  expect(prose.notices).toEqual([]);
});

test("columns that look like outputs are named, and each gives a run of its own", async () => {
  const text = jsonLines({
    ...ITEM,
    gpt_response: "tin",
    qwen_response: "jar",
    response_time: "3",
  });
  const { notices } = await read(text);
  expect(notices.join()).toMatch(/gpt_response, qwen_response\. .*--map output=gpt_response/);
  const { rows } = await read(text, { map: { output: "qwen_response" } });
  expect(rows[0]?.runName).toBe("mine · qwen_response");
});

test("a wrapper's model goes to the records that name none", async () => {
  const results = [
    { ...ITEM, output: "tin" },
    { ...ITEM, output: "jar", model: "other" },
  ];
  const { rows } = await read(JSON.stringify({ model: "mine-7b", results }));
  expect(rows.map(({ model }) => model)).toEqual(["mine-7b", "other"]);
});
