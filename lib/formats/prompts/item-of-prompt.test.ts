import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readChatMarkup } from "./chat-markup.ts";
import { itemOfPrompt } from "./item-of-prompt.ts";

const STORY =
  "Mina entered the shed. The key is in the tin. Mina exited the shed. Ravi moved the key to the jar.";
const LINES = STORY.split(/(?<=\.) /)
  .map((line, index) => `${index + 1} ${line}`)
  .join("\n");
const QUESTION = "Where will Mina look for the key?";
const OTHER = "Uma entered the loft. The fig is in the crate.";
const OTHER_QUESTION = "Where is the fig really?";

describe("finds story and question", () => {
  it.each([
    `${STORY} ${QUESTION}`,
    `${STORY}\n${QUESTION}\n`,
    `${STORY} Now answer this: ${QUESTION}`,
    `\n${STORY} ${QUESTION}\n\nReason first. End with a line "ANSWER: x".\n`,
    `${STORY} ${QUESTION} Answer in one word.`,
    `${STORY}\n\n${QUESTION} Let's think step by step.`,
    `Read this story, then answer the question.\n\n${STORY}\n\n${QUESTION}`,
    `You are a careful reader. Here is a short story:\n${STORY}\nNow answer this question:\n${QUESTION}`,
    `Story: ${STORY}\nQuestion: ${QUESTION}\nAnswer:`,
    `Story: ${STORY}\r\n\r\nQuestion: ${QUESTION}\r\nAnswer:`,
    `Story: ${STORY} Question: ${QUESTION} Answer:`,
    `Story: ${STORY}\n${QUESTION}`,
    `${STORY}\nQuestion: ${QUESTION}\nAnswer:`,
    `${STORY}\nQ: ${QUESTION}\nA:`,
    `Q: ${STORY} ${QUESTION}\nA: Let's think step by step.`,
    `Question: ${QUESTION}\n\nContext: ${STORY}`,
    `## Story\n${STORY}\n\n## Question\n${QUESTION}\n\n## Instructions\nBe brief.`,
    `**Story:** ${STORY}\n\n**Question:** ${QUESTION}`,
    `[Story]\n${STORY}\n\n[Question]\n${QUESTION}`,
    `<story>\n${STORY}\n</story>\n<question>${QUESTION}</question>`,
    `<story>${STORY}</story>\n\n${QUESTION}`,
    `Consider the following:\n"""\n${STORY}\n"""\n${QUESTION}`,
    `Story: ${STORY}\nQuestion: ${QUESTION}\n\nNote: People see all until they leave. Is that clear?`,
    `Story: ${STORY}\n\nQuestion: ${QUESTION}\n\nWhat is your answer? Use <answer></answer> tags.`,
    `Story: ${OTHER}\nQuestion: ${OTHER_QUESTION}\nAnswer: crate\n\nStory: ${STORY}\nQuestion: ${QUESTION}\nAnswer:`,
    `${OTHER}\nQ: ${OTHER_QUESTION}\nA: crate\n\n${STORY}\nQ: ${QUESTION}\nA:`,
    `${OTHER} ${OTHER_QUESTION} crate\n\n${STORY} ${QUESTION}`,
    `${OTHER} ${OTHER_QUESTION}\nAnswer: crate\n\n${STORY} ${QUESTION}\nAnswer:`,
    `<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\n${STORY} ${QUESTION}<|im_end|>\n<|im_start|>assistant\n<think>`,
    `system\nYou are helpful.\nuser\n${STORY} ${QUESTION}\nassistant\n`,
    `system\n\nToday Date: 1 May\n\nuser\n\n${STORY} ${QUESTION}assistant\n\n`,
    `<bos><start_of_turn>user\n${STORY} ${QUESTION}<end_of_turn>\n<start_of_turn>model\n`,
    `${QUESTION}\n\n${STORY}`,
    `### Instruction:\n${QUESTION}\n\n### Input:\n${STORY}\n\n### Response:\n`,
    `${STORY}\n${QUESTION}\n\nFirst list the facts.\n${OTHER_QUESTION}`,
    `${STORY}\n${QUESTION}\nHint: ${OTHER_QUESTION}`,
    `${OTHER}\n${OTHER_QUESTION}\ncrate\n${STORY}\n${QUESTION}`,
    `Story: ${OTHER}\nQuestion: ${OTHER_QUESTION}\nAnswer: crate\n\nNow solve this one:\n${STORY}\nQuestion: ${QUESTION}`,
    `Story: ${STORY}\nQuestion: ${QUESTION}\n\nHere is an example.\nStory: ${OTHER}\nQuestion: ${OTHER_QUESTION}\nAnswer: crate`,
    `A talk between two. Think first. User: ${STORY} ${QUESTION} Assistant: <think>`,
    `<|start|>user<|message|>${STORY} ${QUESTION}<|end|><|start|>assistant`,
    `[INST] <<SYS>>\nBe kind.\n<</SYS>>\n\n${STORY}\n${QUESTION} [/INST]`,
    `<s>[INST] ${STORY} ${QUESTION} [/INST]`,
  ])("in %j", (prompt) => {
    expect(itemOfPrompt(prompt)).toEqual({ story: STORY, question: QUESTION, choices: null });
  });

  it("keeps a story's line numbers", () => {
    expect(itemOfPrompt(`Read on.\n${LINES}\n5 ${QUESTION}`)).toMatchObject({
      story: LINES,
      question: QUESTION,
    });
  });

  it.each([
    [
      ["system", `Answer from this story.\n${STORY}`],
      ["user", QUESTION],
    ],
    [
      ["system", STORY],
      ["user", QUESTION],
    ],
    [
      ["user", `${OTHER} ${OTHER_QUESTION}`],
      ["assistant", "crate"],
      ["user", `${STORY} ${QUESTION}`],
    ],
    [
      ["user", `${STORY} Where is the key really?`],
      ["assistant", "jar"],
      ["user", QUESTION],
    ],
    [
      ["user", `${STORY} ${QUESTION}`],
      ["assistant", "jar"],
      ["user", "Are you sure?"],
    ],
  ])("across turns: %j, %j", (...turns) => {
    const messages = turns.map(([role, content]) => ({ role, content }));
    expect(itemOfPrompt(messages)).toMatchObject({ story: STORY, question: QUESTION });
  });

  it("parts the question from a sentence that has no full stop", () => {
    const story = `${STORY} Ravi likes the plum`;
    expect(itemOfPrompt(`${story} ${QUESTION}`)).toMatchObject({ story, question: QUESTION });
  });

  it.each([
    " After the test, Ravi told Mina that the key is in the jar.",
    " Assume Mina watched through the window.",
    " You moved the key to the bag.",
    "\nNote: Mina secretly watched.",
    "\nEvents: Ravi moved the key to the bag.",
    " Ravi asks, Are you there?\n\nMina entered the shed.",
  ])("keeps %j in the story", (more) => {
    const { story } = itemOfPrompt(`Story: ${STORY}${more}\nQuestion: ${QUESTION}`);
    expect(story).toBe(STORY + more);
  });

  it("joins a story that goes on in a later turn", () => {
    const more = "Ravi told Mina that the key is in the jar.";
    const turns = [`${STORY} ${QUESTION}`, "tin", `Thanks. ${more} ${QUESTION}`];
    const messages = turns.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
    expect(itemOfPrompt(messages).story).toBe(`${STORY}\n${more}`);
  });

  it.each([
    `${STORY}\n1. ${QUESTION}\n2. Where is the key really?`,
    `${STORY} ${QUESTION}\n\nRavi told Mina that the key is in the jar.`,
  ])("does not choose a part of %j", (prompt) => {
    expect(itemOfPrompt(prompt)).toMatchObject({ story: prompt, question: "" });
  });

  it("never takes an event for an instruction", () => {
    const story = "Reed entered the shed. Use the jar, said Ravi. After lunch Reed left.";
    expect(itemOfPrompt(`${story} ${QUESTION}`).story).toBe(story);
  });

  it("keeps the questions that people ask in a conversation", () => {
    const talk = "Mina: Where is my key?\n\nRavi: In the jar.";
    expect(itemOfPrompt(`${talk}\n\n${QUESTION}`).story).toBe(talk);
  });

  it("keeps a quoted sentence in the question", () => {
    const question = 'Does Mina know that "The key moved. It is in the jar."?';
    expect(itemOfPrompt(`Story: ${STORY}\nQuestion: ${question}`).question).toBe(question);
  });
});

it.each([
  "\nA. tin\nB. jar\nAnswer:",
  "\n\nA) tin\nB) jar\n\nReply with a letter.",
  "\nA: tin\nB: jar",
  " \n(A) tin \n(B) jar\n\nWhat is the correct answer? End with (A) or (B).",
  " (a) tin (b) jar",
  " (tin or jar) Answer in one word.",
  "\nChoices: A. tin, B. jar\n\nNote: Be brief.",
  "\nOptions: tin, jar\nReply with one.",
  "\nOptions:\n- tin\n- jar\n",
  "\nChoose one of the following:\na) tin\nb) jar",
])("reads the options in %j", (ending) => {
  for (const lead of [`${STORY} `, `Story: ${STORY}\nQuestion: `]) {
    expect(itemOfPrompt(`${lead}${QUESTION}${ending}`)).toEqual({
      story: STORY,
      question: QUESTION,
      choices: ["tin", "jar"],
    });
  }
});

it.each(["Count to ten.", "What is 2 + 2?", `${STORY} Mina will look in the`])(
  "keeps %j whole, with no question",
  (content) => {
    const system = { role: "system", content: "You translate. Spanish is the target." };
    expect(itemOfPrompt([system, { role: "user", content }])).toEqual({
      story: content,
      question: "",
      choices: null,
    });
  },
);

it("tells the start of the reply from the prompt", () => {
  expect(readChatMarkup("user\nHello.\nassistant\n<think>")).toEqual({
    messages: [{ role: "user", content: "Hello." }],
    prefill: "<think>",
  });
});

it("gives only exact pieces of any prompt", () => {
  const piece = fc.constantFrom(
    ...[STORY, QUESTION, "Story:", "Question:", "Answer:", "A. tin", "B. jar", "Read this."],
    ...["\n", "\n\n", " ", "?", "<story>", "</story>", "Options:", "1 ", "Q:", "A:"],
  );
  const prompts = fc
    .array(fc.oneof(piece, fc.string()), { maxLength: 14 })
    .map((all) => all.join(""));
  fc.assert(
    fc.property(prompts, (prompt) => {
      const { story, question } = itemOfPrompt(prompt);
      expect(prompt).toContain(story);
      expect(prompt).toContain(question);
      if (question === "") expect(story).toBe(prompt);
    }),
    { seed: 6, numRuns: 500 },
  );
});
