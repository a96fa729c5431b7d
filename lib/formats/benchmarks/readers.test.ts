import { describe, expect, test } from "vitest";
import { benchmarkFixture, jsonLines, parquetOf, read, readBenchmark } from "../testing/files.ts";

describe("Hi-ToM", () => {
  test("both copies of a question have the same story, without the instruction", async () => {
    const { rows } = await readBenchmark("hi-tom.json");
    expect(rows[1]?.story).toBe(rows[0]?.story);
    expect(rows[1]).toMatchObject({
      choices: ["blue_jar", "red_tin", "green_bag"],
      sourceId: "1",
      metadata: { prompting_type: "VP", question_order: 2 },
    });
  });

  test("a prompt file has the record's slices and link, and its answer stays out of the text", async () => {
    const record = (await readBenchmark("hi-tom.json")).rows[1];
    const { rows } = await readBenchmark("hi-tom-prompt.txt");
    expect(rows).toEqual([{ ...record, story: record?.story.trim(), sourceId: null }]);
  });

  test("outputs added to its records form a run", async () => {
    const [record] = JSON.parse(benchmarkFixture("hi-tom.json")).data;
    const { rows } = await read("a", jsonLines({ ...record, output: "red_tin", model: "m" }));
    expect(rows).toMatchObject([{ runName: "m", calls: [{ output: "red_tin" }] }]);
  });
});

test("ExploreToM's story is its structure, and a fact has order 0", async () => {
  const { rows, dataset } = await readBenchmark("exploretom.csv");
  expect(rows).toMatchObject([
    { answer: "jar", metadata: { question_order: 0, infilled_story: "It was dusk in the shed." } },
    {
      story: expect.stringMatching(/^Mina entered the shed/),
      metadata: { question_type: "container_location", belief: "false belief", story_type: "tomi" },
    },
  ]);
  expect(dataset).toMatchObject({ training: "allowed", republishing: "forbidden" });
});

test("ToM-RL's extra_info means the same as slices, whatever a row's source", async () => {
  const row = { story: "Mina left.", question: "Who?", answer: "Mina", reward_model: {} };
  const extras = {
    tomi: { question_type: "false_belief", question_type2: "second_order_0_tom" },
    explore_tom: { question_type: "memory-room_location", question_order: -1 },
    hi_tom: { question_order: 4, deception: true, question_type: null, key: "dummy" },
  };
  const records = Object.entries(extras).map(([source, extra]) => ({
    ...row,
    data_source: source,
    extra_info: extra,
  }));
  const { rows } = await read("a", parquetOf(records));
  expect(rows.map(({ metadata: { linked: _, ...slices } }) => slices)).toEqual([
    {
      data_source: "tomi",
      question_type: "second_order_0_tom",
      question_order: 2,
      belief: "false belief",
      story_type: "false_belief",
    },
    { data_source: "explore_tom", question_type: "memory-room_location", question_order: 0 },
    { data_source: "hi_tom", question_order: 4, deception: true },
  ]);
});

describe("SimpleToM", () => {
  test("gold is the option's text, and a story's questions are linked", async () => {
    expect((await readBenchmark("simpletom.jsonl")).rows).toMatchObject([
      { answer: "No", metadata: { question_type: "mental_state", linked: "milk_sev1" } },
      { answer: "pay for it", metadata: { question_type: "behavior", linked: "milk_sev1" } },
    ]);
  });

  test.each([
    ["simpletom-inference.jsonl", 0, "It is (B)"],
    ["simpletom-results.json", 1, "Final Answer: B"],
  ])("%s is a run on the official item", async (name, position, output) => {
    const official = (await readBenchmark("simpletom.jsonl")).rows[position];
    const { story, question, choices, answer, sourceId } = official ?? {};
    const { rows } = await readBenchmark(name);
    expect(rows).toMatchObject([{ story, question, choices, answer, sourceId, model: "scripted" }]);
    expect(rows[0]?.calls).toMatchObject([{ output, messages: [{ role: "user" }] }]);
    expect(official?.metadata).toMatchObject(rows[0]?.itemMetadata ?? { none: true });
  });

  test("the router's table gives its SimpleToM rows, and counts the others", async () => {
    const row = { context: "Mina shops.", question: "Sure?", answer: "No", requires_tom: 1n };
    const { rows, notices } = await read(
      "a",
      parquetOf([
        { ...row, source_dataset: "other", sample_id: "1" },
        { ...row, source_dataset: "simpletom", sample_id: "simpletom_milk_sev1_aware" },
      ]),
    );
    expect(rows).toMatchObject([{ story: "Mina shops.", metadata: { linked: "milk_sev1" } }]);
    expect(notices).toEqual([expect.stringMatching(/left out.*row 1/)]);
  });
});

test("a ToMBench record is two linked rows, without labels or unused options", async () => {
  const { rows, dataset } = await readBenchmark("tombench.jsonl");
  expect(rows).toMatchObject([
    { choices: ["铁盒", "罐子"], answer: "铁盒", metadata: { language: "Chinese" } },
    { choices: ["A tin", "A jar"], answer: "A tin", metadata: { language: "English" } },
  ]);
  expect(rows[1]?.metadata).toMatchObject({
    linked: rows[0]?.metadata.linked,
    dimension: "belief",
  });
  expect(dataset).toMatchObject({ training: "forbidden", republishing: "allowed" });
});

describe("FANToM", () => {
  test("beliefs have two options, lists have none, and no:long is no", async () => {
    const { rows } = await readBenchmark("fantom-copy.json");
    expect(
      rows.map((row) => [row.metadata.question_type, row.answer, row.choices?.length]),
    ).toEqual([
      ["belief", "Mina does not know.", 2],
      ["answerability_list", "Ravi, Ilse", undefined],
      ["answerability_binary", "no", 2],
    ]);
  });

  test("where the copy gives two sets one fact, only the last is scored on it", async () => {
    const [conversation] = Object.values(JSON.parse(benchmarkFixture("fantom-copy.json")));
    const questions = [...conversation.questions, ...conversation.questions];
    questions[1].question = "Question: What did Ravi buy?\nWho knows it?";
    questions[2].question = "Question: What did Ravi buy?\nDoes Mina know it?";
    const { rows, notices } = await read(
      "a",
      JSON.stringify({ 7: { ...conversation, questions } }),
    );
    expect(rows.map(({ metadata }) => metadata.question_set ?? metadata.fact)).toEqual([
      "7-1",
      "another set's",
      "another set's",
      "7-2",
      "7-2",
      "7-2",
    ]);
    expect(notices).toContainEqual(expect.stringContaining("another set's fact"));
  });

  test("the official file's questions get the fact that they ask about", async () => {
    const { rows } = await readBenchmark("fantom.json");
    expect(rows.map((row) => row.question)).toEqual([
      "What did Ravi buy?",
      "What does Mina believe Ravi bought?",
      "Target: What did Ravi buy?\nQuestion: Who knows it?",
      "Target: What did Ravi buy?\nQuestion: Does Mina know it?",
      "Information: What did Ravi buy? A kayak.\nQuestion: Who knows it?",
      "Information: What did Ravi buy? A kayak.\nQuestion: Does Mina know it?",
    ]);
    expect(rows[0]?.metadata).toEqual({
      question_type: "fact",
      question_order: 0,
      linked: "0-0-0",
      question_set: expect.any(String),
      set_size: 6,
    });
  });
});

test.each(["hi-tom.json", "hi-tom-prompt.txt", "simpletom.jsonl", "bigtom.csv", "classic.csv"])(
  "%s reads the same with a byte order mark, other line endings and blank lines",
  async (name) => {
    const { rows } = await readBenchmark(name);
    for (const ending of ["\r", "\r\n", "\n  \n"]) {
      const saved = `\uFEFF${benchmarkFixture(name).replaceAll("\n", ending)}`;
      expect((await read("sample", saved)).rows).toEqual(rows);
    }
  },
);

test("an Adv-CSFB template is filled in, and asked about fact and belief", async () => {
  const story = "A tin marked tea holds buttons. Mina reads the mark.";
  expect((await readBenchmark("adv-csfb.jsonl")).rows).toMatchObject([
    { story, answer: "buttons", metadata: { question_order: 0 } },
    { story, answer: "tea", metadata: { belief: "false belief", condition: "false_belief" } },
  ]);
});

test.each([
  ["hi-tom-prompt.txt", "Answer: red_tin", "", 'a: there is no "Answer:" line'],
  ["exploretom.csv", /"In which container is[^"]*"/, "", "a, row 2: the question is empty"],
  ["simpletom.jsonl", '"answerKey": "A"', '"answerKey": "C"', 'a, line 2: the answer "C"'],
  ["simpletom-results.json", "Story:", "", 'a, record 1 of "results": the prompt needs'],
  ["tombench.jsonl", '"A. "', '"C"', 'a, line 1: the answer "C" is not the letter of an option'],
  ["fantom-copy.json", '"Who knows it?"', "null", /^a, conversation "17": questions.*question/],
  ["adv-csfb.jsonl", '"belief": "o2"', '"belief": "o3"', "a, line 1: belief"],
])("a fault in %s is named with its place", async (name, sound, damaged, message) => {
  await expect(read("a", benchmarkFixture(name).replace(sound, damaged))).rejects.toThrow(message);
});

test("ToMChallenges' story may be called a prompt, and its outputs stay metadata", async () => {
  const { rows, notices } = await readBenchmark("tomchallenges.csv");
  expect(rows).toMatchObject([
    {
      story: expect.stringMatching(/^Mina found a tin/),
      answer: "buttons",
      calls: [],
      metadata: { question_type: "reality", qa_gpt4_pred: "(no model wrote this)" },
    },
  ]);
  expect(notices.join()).toContain("--map story=prompt,");
});
