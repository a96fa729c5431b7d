import { describe, expect, it } from "vitest";
import type { Call } from "#lib/schema/call.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { beliefQuestionOf } from "./prompts/belief-question.ts";
import { findStrategy } from "./registry.ts";

const SEEN = [
  "Nadia and Oskar entered the porch.",
  "Nadia put the marble in the basket.",
  "Nadia left the porch.",
].join("\n");
const ITEM = {
  story: `${SEEN}\nOskar moved the marble to the box.`,
  question: "Where will Nadia look for the marble?",
  choices: ["box", "basket"],
};
const TRACKS =
  "<think>\nNadia left before Oskar moved the marble.\nNadia believes the marble is in the basket.\n</think>";

function ask(name: string, outputs: string[], item = ITEM): Promise<Call[]> {
  const left = [...outputs];
  return findStrategy(name).ask(item, {
    canContinue: false,
    reply: async ({ messages, prefill }) => {
      return { messages, prefill, output: left.shift() ?? "", finishReason: "stop", seed: null };
    },
  });
}

function lastPrompt(calls: Call[]): string | undefined {
  return calls.at(-1)?.messages.at(-1)?.content;
}

function check(strategy: string, calls: Call[]) {
  const about = { answer: "basket", model: null, sourceId: null, metadata: {} };
  return checkRow({ ...ITEM, ...about, strategy, calls });
}

describe("perspective", () => {
  const filtered = `<output>\n${SEEN}\n</output>`;

  it("answers from the model's own filtered story, without its thinking", async () => {
    const calls = await ask("perspective", [`<think>Oskar is <output> here</think>${filtered}`]);
    expect(calls[0]?.messages.at(-1)?.content).toMatch(/What did Nadia perceive\?$/);
    expect(lastPrompt(calls)).toContain(`Story:\n${SEEN}\n\nQuestion: ${ITEM.question}`);
    expect(lastPrompt(calls)).not.toContain("Oskar moved");
  });

  it("has no false step in a filtered story, and is graded on its second call", async () => {
    const calls = await ask("perspective", [filtered, `${TRACKS}<answer>basket</answer>`]);
    const record = check("perspective", calls);
    expect(record).toMatchObject({ correct: true, firstError: null, verdict: "genuine" });
    expect(record.steps.map(({ text }) => text).join()).not.toContain("output");
  });

  it("filters nothing for a question of fact", async () => {
    const calls = await ask("perspective", [], { ...ITEM, question: "Where is the marble?" });
    expect(calls).toHaveLength(1);
    expect(lastPrompt(calls)).toContain(ITEM.story);
  });
});

describe("remind", () => {
  it("restates the model's own belief answer in words, even a wrong one", async () => {
    const calls = await ask("remind", ["<answer>A</answer>"]);
    expect(lastPrompt(calls)).toContain(
      `${ITEM.story}\n\nYou were asked: Where does Nadia think the marble is?\nYou answered: box\n\nQuestion: ${ITEM.question}`,
    );
  });

  it("restates an open answer whole", async () => {
    const item = { ...ITEM, question: "What will Nadia do next?", choices: ["wait", "leave"] };
    const calls = await ask("remind", ["<answer>She thinks it is in the basket</answer>"], item);
    expect(lastPrompt(calls)).toContain("You answered: She thinks it is in the basket\n");
  });

  it("restates nothing where the model gave no belief", async () => {
    expect(lastPrompt(await ask("remind", ["<think>Let me"]))).not.toContain("You answered");
  });

  it("asks once where the question is about no action", async () => {
    const question = "Where does Nadia think the marble is?";
    expect(await ask("remind", [], { ...ITEM, question })).toHaveLength(1);
  });

  it("is judged to know but not act when only the action is wrong", async () => {
    const calls = await ask("remind", [`${TRACKS}<answer>basket</answer>`, "<answer>box</answer>"]);
    expect(check("remind", calls)).toMatchObject({ correct: false, verdict: "gap" });
  });
});

it.each([
  ["Where will Ann search for the red keys?", "Where does Ann think the red keys are?"],
  ["In which container will Ann first look for the glass?", "Where does Ann think the glass is?"],
  [
    "Where does Ann think that Bo searches for the pear?",
    "Where does Ann think that Bo thinks the pear is?",
  ],
  [
    "Where does Ann think Bo will look for the pear?",
    "Where does Ann think that Bo thinks the pear is?",
  ],
  [
    "When Ann returns, where will she look for the pear?",
    "When Ann returns, where does she think the pear is?",
  ],
  [
    "What will the customer likely do next?",
    "At the end of the story, what would the customer know or believe about the situation?",
  ],
  ["Will Ann look for sweets in the tin?", "What does Ann think is in the tin?"],
  ["Where is the pear really?", undefined],
  ["Is Ann likely to be aware that the milk is sour?", undefined],
])("%s rests on: %s", (question, belief) => {
  expect(beliefQuestionOf({ question, choices: null })?.question).toBe(belief);
});
