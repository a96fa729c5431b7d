import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { MOST_CHECKED_CHARACTERS, MOST_CHECKED_PARTS } from "#lib/schema/check-limits.ts";
import { CheckedRecord } from "#lib/schema/record.ts";
import { checkRow } from "./check-row.ts";
import { checkOutput, SALLY } from "./testing/check-output.ts";
import { reasoningWords } from "./words.ts";

const texts = (parts: { text: string }[]): string[] => parts.map((part) => part.text);
const RULE = "If she is out, then she misses it.";

describe("a record", () => {
  it("has nothing to grade where there is no call", () => {
    expect(checkRow(SALLY)).toMatchObject({
      output: null,
      modelAnswer: null,
      outcome: null,
      correct: null,
      rules: [],
      steps: [],
    });
  });

  it("keeps the model's answer where the true one is not known", () => {
    const unread = { answer: null, story: `${SALLY.story} The box may be made of glass.` };
    expect(checkOutput("<answer>the Box</answer>", unread)).toMatchObject({
      modelAnswer: "box",
      outcome: "ungraded",
      correct: null,
      gradedAgainst: null,
    });
  });

  it("counts a missing answer as not correct", () => {
    expect(checkOutput("<think>Well")).toMatchObject({
      modelAnswer: null,
      outcome: "no-answer",
      correct: false,
      gradedAgainst: "gold",
    });
  });

  it("takes rules and steps from every call, and the answer from the last", () => {
    const calls = [
      `<rules>${RULE}</rules><answer>box</answer>`,
      "<think>She left.</think><answer>basket</answer>",
    ];
    expect(checkRow({ ...SALLY, calls: calls.map(callOf) })).toMatchObject({
      rules: [{ call: 0 }],
      steps: [{ call: 1 }],
      answerSpan: { call: 1, text: "basket" },
      correct: true,
    });
  });

  it("counts words in rules and steps, in Chinese too", () => {
    expect(
      reasoningWords(checkOutput(`<rules>${RULE}</rules><think>She left.</think><answer>box`)),
    ).toBe(10);
    expect(reasoningWords(checkOutput("<think>小红离开厨房。</think>"))).toBe(4);
  });
});

describe("the same trace in any layout", () => {
  it.each([
    `<rules>\n${RULE}\n</rules>\n<think>She left. It moved.</think>\n<answer>basket</answer>`,
    `${RULE}\r\n</rules>\r\n<think>\r\nShe left.\r\nIt moved.\r\n</think>\r\n<answer>basket`,
    `<RULES>- ${RULE}<Thinking>She left. It moved.<final_answer>basket</final_answer><|im_end|>`,
    `<rules><rule>${RULE}</rule></rules><reasoning><step>She left.</step><step>It moved.</step></reasoning>basket`,
    `{"rules": ["${RULE}"], "thinking": "She left.\\nIt moved.", "answer": "basket"}`,
    `\`\`\`json\n{\n "rules": "1. ${RULE}",\n "steps": ["She left.", "It moved."],\n "answer": "basket",\n}\n\`\`\``,
    `{'rules': ['${RULE}'], 'steps': [{'step': 1, 'text': 'She left.'}, {'step': 2, 'text': 'It moved.'}], 'answer': 'basket'}`,
    `{rules: ["${RULE}"], reasoning: "She left. It moved.", answer: "basket`,
    `${RULE}\nShe left.\n{"thinking": "It moved.\n"answer": basket}`,
    `**Rules:**\n1. ${RULE}\n\n**Reasoning:**\nShe left. It moved.\n\n**Final answer:** basket`,
    `## Rules\n* ${RULE}\n## Thinking\n### What happened\nShe left.\nIt moved.\n## Answer\nbasket`,
    `Rules:\n${RULE}\n\nShe left. It moved. Answer: basket`,
    `Rule 1: ${RULE}\nStep 1: She left. Step 2: It moved.\nThe answer is \\boxed{basket}.`,
    `analysis${RULE}\nShe left. It moved.assistantfinalFinal Answer: basket`,
    `<|channel|>analysis<|message|>${RULE}\nShe left. It moved.<|end|><|start|>assistant<|channel|>final<|message|>basket`,
  ])("gives the same record from %j", (output) => {
    const record = checkOutput(output);
    expect(texts(record.rules)).toEqual([RULE]);
    expect(record.rules[0]).toMatchObject({
      condition: "she is out",
      consequence: "she misses it",
    });
    expect(texts(record.steps)).toEqual(["She left.", "It moved."]);
    expect(record.modelAnswer).toBe("basket");
  });
});

describe("steps", () => {
  it.each([
    [
      "Mr. Lee paid 3.50, e.g. in coins. Dr. Wu left.",
      ["Mr. Lee paid 3.50, e.g. in coins.", "Dr. Wu left."],
    ],
    ['She said "Go." He went.', ['She said "Go."', "He went."]],
    ["小红走了。小明把球拿走了！她不知道", ["小红走了。", "小明把球拿走了！", "她不知道"]],
    ["1. She left. It moved.\n2. She is back.", ["She left. It moved.", "She is back."]],
    ["Here is how: 1. She left. 2. It moved.", ["She left.", "It moved."]],
    ["She will be puzzled if it is gone.", ["She will be puzzled if it is gone."]],
    [
      "- ball: basket -> jar -> box\n- ball: jar -> box",
      ["ball: basket -> jar -> box", "ball: jar -> box"],
    ],
    [
      '{"thinking": "The label says "jam", not "ham". Odd.", "answer": "box"}',
      ['The label says "jam", not "ham".', "Odd."],
    ],
  ])("of %j are %j", (thought, expected) => {
    expect(texts(checkOutput(`<think>${thought}</think>`).steps)).toEqual(expected);
  });

  it("keep their numbers as written", () => {
    const { steps } = checkOutput("1. She left.\n3) It moved.\n**Step 7:**\nShe is back.\n- Odd.");
    expect(steps.map((step) => step.marker)).toEqual(["1.", "3)", "Step 7:", "-"]);
  });

  it("include a conclusion drawn in prose, and an explanation after the answer", () => {
    expect(checkOutput("She left. So she will look in the basket.").steps).toHaveLength(2);
    expect(texts(checkOutput("Answer: basket. She missed the move.").steps)).toEqual([
      "She missed the move.",
    ]);
    expect(checkOutput("Sally will look in the basket.").steps).toEqual([]);
  });

  it("have offsets in code points", () => {
    expect(checkOutput("<think>🙂🙂 Hi. 𠮷 left.</think>").steps).toMatchObject([
      { start: 7, end: 13 },
      { start: 14, end: 21 },
    ]);
  });
});

describe("rules", () => {
  it.each([
    ["IF x sees y THEN x knows y", "x sees y", "x knows y"],
    ["IF x sees y\nTHEN x knows y", "x sees y", "x knows y"],
    ["- x leaves -> x misses the move", "x leaves", "x misses the move"],
    ["x -> y", "x", "y"],
    ["1. **Seeing:** If x is there, then x sees it.", "x is there", "x sees it"],
    ["如果她不在，那么她不知道。", "她不在", "她不知道"],
    ["<rules>When x leaves, x sees nothing.</rules>", "x leaves", "x sees nothing"],
    ["<rules>People look where they believe.</rules>", null, null],
    ['{"rules": [{"id": 1, "if": "x leaves", "then": "x forgets"}]}', "x leaves", "x forgets"],
  ])("%j is one", (output, condition, consequence) => {
    expect(checkOutput(output)).toMatchObject({ rules: [{ condition, consequence }], steps: [] });
  });
});

describe("while streaming", () => {
  it("the prefill says which section the output starts in", () => {
    const start = (prefill: string, output: string): CheckedRecord =>
      checkOutput(output, {}, { prefill });
    expect(texts(start("<rules>\n", "People see.\nIf she").rules)).toEqual([
      "People see.",
      "If she",
    ]);
    expect(start("<think>\n", "It is in the box.</thi")).toMatchObject({
      steps: [{ text: "It is in the box." }],
      modelAnswer: null,
    });
    expect(start("<answer>", "basket")).toMatchObject({ steps: [], modelAnswer: "basket" });
  });
});

describe("any output", () => {
  const fragments = fc.constantFrom(
    ..."<think> </think> <rules> </rules> <answer> </answer> { } [ ] \" ' , : \\n \\ 1. - ** 🙂 。 box".split(
      " ",
    ),
    ...[
      '"answer": ',
      '"rules": ',
      '"if": "a", ',
      '"then": ',
      "Answer:",
      "If a, then b. ",
      "\r\n",
      " ",
      "or ",
    ],
  );
  const outputs = fc.array(
    fc.oneof({ arbitrary: fragments, weight: 6 }, fc.string({ unit: "grapheme" })),
    { maxLength: 40, size: "max" },
  );

  it("gives a valid record whose spans are exact, apart and in order", () => {
    const holds = fc.property(outputs, (parts) => {
      const record = CheckedRecord.parse(checkOutput(parts.join("")));
      const characters = [...parts.join("")];
      for (const spans of [
        record.rules,
        record.steps,
        record.answerSpan ? [record.answerSpan] : [],
      ]) {
        spans.forEach((span, index) => {
          expect(span.text).toBe(characters.slice(span.start, span.end).join(""));
          expect(span.text.trim()).not.toBe("");
          expect(span.start).toBeGreaterThanOrEqual(spans[index - 1]?.end ?? 0);
        });
      }
    });
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });

  it("may have thousands of steps", () => {
    const list = Array.from({ length: 6700 }, (_, index) => `${index + 1}. 🙂 She waits.`).join(
      "\n",
    );
    const record = checkOutput(`${list}\nAnswer: basket`);
    expect(record.steps).toHaveLength(6700);
    expect(record.correct).toBe(true);
  });

  it.each([
    "a",
    " ",
    "\n",
    '"',
    '{"a":',
    "<think>",
    "*",
    "box or ",
    "\\boxed{",
    "1. ",
    "Answer:",
    "-> ",
    "好",
  ])("may loop on %j", (unit) => {
    const loop = unit.repeat(200_000 / unit.length);
    expect(checkOutput(`${loop}<answer>basket</answer>`).correct).toBe(true);
  });
});

describe("a trace past the limits on checking", () => {
  const MISSED = "Sally did not see Anne move the ball.";

  it("keeps its later steps and rules as unchecked, and gets no verdict from a part", () => {
    const many = (line: string): string => `${line}\n`.repeat(MOST_CHECKED_PARTS + 1);
    const record = checkOutput(
      `<rules>${many(RULE)}</rules><think>${many("Sally left.")}</think><answer>basket</answer>`,
    );
    expect(record.steps.slice(-2)).toMatchObject([
      { status: "true" },
      { text: "Sally left.", status: "unchecked", claims: [] },
    ]);
    expect(record.rules.at(-2)?.reason).not.toContain("limit");
    expect(record.rules.at(-1)).toMatchObject({
      text: RULE,
      reason: expect.stringMatching("limit"),
    });
    expect(record).toMatchObject({ correct: true, verdict: "unchecked" });
    expect(record.verdictReason).toContain("10,000 of 10,001 steps and 10,000 of 10,001 rules");
  });

  it("leaves one endless step unchecked", () => {
    const endless = "and on ".repeat(MOST_CHECKED_CHARACTERS / 6);
    const record = checkOutput(`<think>1. ${MISSED}\n2. ${endless}</think><answer>basket</answer>`);
    expect(record.steps.map(({ status }) => status)).toEqual(["true", "unchecked"]);
    expect(record.verdictReason).toContain("after 1 of 2 steps");
  });
});

it.each([
  ["- ", "- ", "Step 2 rightly"],
  ["1. ", "2. ", "Step 2 rightly"],
  ["3. ", "7. ", "Step 7 (the 2nd) rightly"],
  ["1. ", "1. ", "Step 1 (the 2nd) rightly"],
  ["1. ", "", "An unnumbered step (the 2nd) rightly"],
])("a reason names the second of steps marked %j and %j without doubt", (first, second, name) => {
  const steps = `${first}Sally left.\n${second}Sally did not see Anne move the ball.`;
  expect(checkOutput(`<think>${steps}</think><answer>basket</answer>`).verdictReason).toContain(
    name,
  );
});
