import { describe, expect, it } from "vitest";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";
import { grades } from "../testing/grades.ts";

const KEY: Partial<Row> = {
  story: "Mara put the key in the tin box and left. Theo moved the key to the glass jar.",
  question: "Where will Mara look for the key?",
  answer: "tin box",
};
const LETTERED: Partial<Row> = { ...KEY, choices: ["glass jar", "tin box", "drawer", "bag"] };

grades("a place that is named but not put forward", KEY, {
  right: [
    "Theo will check the glass jar, whereas Mara will check the tin box.",
    "One might think the glass jar, but that is wrong: tin box.",
    "It is tempting to say the glass jar, but she will look in the tin box.",
    "She thinks it is in the tin box, but that is wrong: it is in the glass jar.",
    "Had she stayed, she'd go to the glass jar; as it is, she goes to the tin box.",
    "If Mara had seen it, she would try the glass jar, but she will try the tin box.",
    "She would look in the glass jar if she knew, but she will look in the tin box.",
    "If she were asked, she would say the tin box.",
    "She has no reason to look anywhere other than the tin box.",
    "She won't look anywhere except the tin box.",
    "She doesn't know it's no longer in the tin box, so that's where she'll look.",
    "Without a doubt the tin box.",
    "The tin box is not wrong.",
    "Mara put it in the tin box, so she will look there.",
    "The tin box, next to the glass jar.",
    "~~glass jar~~ tin box",
    "In the tin.",
    "Mara put it in the tin box, so that is her first stop.",
    "Mara put it in the tin box. So she will look there.",
    "She returns to the tin box she put it in.",
  ],
  wrong: [
    "Theo would look in the tin box, while Mara would look in the glass jar.",
    "Theo will look in the tin box.",
    "Mara put the key in the tin box and left.",
    "She will look in the drawer, next to the tin box.",
    "She will try the shelf that is behind the tin box.",
    "I doubt she'd look in the tin box.",
    "Saying 'tin box' would be a mistake.",
    "It would be wrong to say the tin box.",
    "The tin box is just a distractor.",
    "We can rule out the tin box.",
    "Anywhere except the tin box.",
    "~~tin box~~ glass jar",
    "In the tin cup.",
    "If she were smart she would look in the tin box, but she will look in the fridge.",
  ],
  none: ["Sorry, I can't tell. The story mentions a tin box.", "I cannot say. There is a tin box."],
});

grades("options weighed in turn", LETTERED, {
  right: [
    "The correct choice is B; A and C are wrong.",
    "Options A, C and D are incorrect, so B.",
    "A is tempting, but B.",
    "Eliminating A and C leaves B.",
    "Ruling out the glass jar leaves the tin box.",
    "The second option.",
    "Option 2",
    "A ❌ B ✅ C ❌",
    "Option A is incorrect. Option B is correct. Option C is incorrect.",
    "A. glass jar. Incorrect.\nB. tin box. Correct.\nC. drawer. Incorrect.",
    "A. glass jar - incorrect\nB. tin box - correct\nC. drawer - incorrect",
    "A: Wrong, she missed that.\nB: Correct, she left it there.\nC: Wrong.",
    "- [ ] glass jar\n- [x] tin box\n- [ ] drawer",
    "A ❌\nB ✅\nC ❌",
  ],
  wrong: ["The first option.", "The last one.", "B and C are wrong.", "B ❌", "A ✅\nB ❌"],
});

describe("an answer's surroundings", () => {
  it.each([
    "The answer is tin box.\n\nQuestion: Where is the key really?\nAnswer: glass jar",
    "<answer>tin box</answer>\nUser: And Theo?\n<answer>glass jar</answer>",
    "She will look in the tin box.Human: Where is it now? The answer is the glass jar.",
    "tin box\n\nWhere will Theo look?\nglass jar",
    "Question: Where will Mara look for the key?\nAnswer: tin box\nQ2: And Theo?\nAnswer: glass jar",
    "Q: Where is it now?\nAnswer: glass jar\nQ: Did she see that?\nNo.\nFinal answer: tin box",
    "The key is in the glass jar.\nQuestion: where does she look?\nAnswer: tin box",
    "1. The key is in the glass jar.\n2. **Question**: The question asks about Mara.\nANSWER: tin box",
    '{"belief": "tin box", "reality": "glass jar"}',
    '{"beliefs": {"Mara": "tin box", "Theo": "glass jar"}, "actualLocation": "glass jar"}',
    "| Person | Belief |\n|---|---|\n| Mara | tin box |\n| Theo | glass jar |",
    "<|begin_of_thought|>glass jar<|end_of_thought|><|begin_of_solution|>tin box<|end_of_solution|>",
  ])("do not hide it in %j", (output) => {
    expect(checkOutput(output, KEY).modelAnswer).toBe("tin box");
  });

  it("do not make two ticked options one answer", () => {
    expect(checkOutput("A ✅\nC ❌\nB ✅", LETTERED).outcome).toBe("wrong");
  });

  it.each(["</answer", "</answer\n", "</answer.", "</answ \n", "</ \n", "</answer</answer>"])(
    "never leave the broken tag %j in a step or an answer",
    (fragment) => {
      for (const lead of ["<answer>", "<answer\n", ""]) {
        const record = checkOutput(`<think>She left.</think\n${lead}wooden crate${fragment}`, KEY);
        expect(record.modelAnswer).toBe("wooden crate");
        expect(record.steps.map(({ text }) => text)).toEqual(["She left."]);
      }
    },
  );
});

describe("gold that points at an unknown option", () => {
  it.each<[string, Partial<Row>, string]>([
    ["basket", { answer: "B" }, "ungraded"],
    ["", { answer: "B" }, "ungraded"],
    ["basket", { answer: "1", choices: ["basket", "box"] }, "ungraded"],
    ["2", { answer: "1", choices: ["1", "2"] }, "wrong"],
  ])("leaves %j with %j %s", (output, row, outcome) => {
    expect(checkOutput(output, row).outcome).toBe(outcome);
  });
});

describe("the model's answer", () => {
  it("is spelt as the candidate is, or else as it was said", () => {
    const said = (text: string): string | null =>
      checkOutput(`<answer>${text}</answer>`, { choices: ["green_basket", "box"] }).modelAnswer;
    expect(said("It is in the Green Basket.")).toBe("green_basket");
    expect(said("not in the box")).toBe("not in the box");
    expect(said("box or green basket.")).toBe("box or green basket");
    expect(said("the fridge")).toBe("the fridge");
  });

  it.each(["box or basket", "From the basket to the jar.", "The jar, once the box."])(
    "in %j does not depend on which place is gold",
    (said) => {
      const read = ["basket", "box", "jar", null].map(
        (answer) => checkOutput(said, { answer }).modelAnswer,
      );
      expect(new Set(read).size).toBe(1);
    },
  );

  it.each([
    ["Sally left. Anne moved it to the box. So Sally will look in the basket.", "basket"],
    [
      "Sally will look in the basket. The ball is really in the box. She will be surprised.",
      "basket",
    ],
    ["Sally thinks it is in the jar. Anne moved it. Therefore, it is the box.", "box"],
    ["Options:\n- basket\n- box\n- jar\nShe saw nothing, so she will look in the jar.", "jar"],
    ["She saw nothing.\n\nbasket", "basket"],
    ["Sally will look in the basket. The story does not mention any other move.", "basket"],
    ["Anne left. Since Sally saw that, she thinks that Anne thinks it is in the jar.", "jar"],
    ["<answer>box</answer> Wait, she missed that. <answer>basket</answer>", "basket"],
    ["Answer: box\nWait, that is wrong. She will look in the basket.", "basket"],
    ["<answer>basket</answer>\nThe ball is in the box.", "basket"],
    ["<answer>basket</answer><answer>Sally will", "basket"],
    ["<think>Answer: box</think>She will look in the basket.", "basket"],
    ["<think>She left. So she will look in the basket.</think>", "basket"],
    ["<think>She left. So she will look in the basket.", "basket"],
    ['{"answer": ["box", "jar"]}', 'box", "jar'],
    ["<think>Sally put it in the basket. Then Anne moved it to the box", null],
    ["<think>Sally put it in the basket.", null],
    ["Sally put the ball in the basket. Anne moved it to the box.", null],
    ["Sally thinks it is in the basket. But Anne saw her, and so we need to", null],
    ['{"thinking": "The ball was in the basket. Anne', null],
    ["<think>She will look in the basket.</think><answer></answer>", null],
    ["Let me think", null],
  ])("in %j is %j", (output, expected) => {
    expect(checkOutput(output).modelAnswer).toBe(expected);
  });

  it("is not taken from reasoning that ran into the token limit", () => {
    const output = "Sally left. Sally thinks it is in the basket. Anne is still there.";
    expect(checkOutput(output, {}, { finishReason: "length" }).outcome).toBe("no-answer");
  });
});
