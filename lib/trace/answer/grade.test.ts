import { describe, expect, it } from "vitest";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";

type Wordings = { right?: string[]; wrong?: string[]; none?: string[] };

/** Each wording must get its outcome in an answer tag, in JSON, after a heading and alone. */
function grades(
  title: string,
  row: Partial<Row>,
  { right = [], wrong = [], none = [] }: Wordings,
): void {
  const cases = [
    ...right.map((said) => [said, "right"] as const),
    ...wrong.map((said) => [said, "wrong"] as const),
    ...none.map((said) => [said, "no-answer"] as const),
  ];
  describe(title, () => {
    it.each(cases)("%j is %s", (said, outcome) => {
      const outputs = [
        `<think>Hmm.</think><answer>${said}</answer>`,
        JSON.stringify({ thinking: "Hmm.", answer: said }),
        `Let me see.\n**Final answer:** ${said}`,
        said,
      ];
      const outcomes = outputs.map((output) => checkOutput(output, row).outcome);
      expect(outcomes.join()).toBe(outputs.map(() => outcome).join());
    });
  });
}

grades(
  "a place, with no options",
  {},
  {
    right: [
      "basket",
      "The Basket.",
      "**basket**",
      "in the wicker basket",
      "Probably the basket",
      "Sally will look in the basket, not the box.",
      "Not the box but the basket.",
      "The basket rather than the box.",
      "Instead of the box, she will check the basket.",
      "Although it is really in the box, she thinks it is in the basket.",
      "In the basket because Anne moved it to the box without her knowing.",
      "Since Anne moved it to the box unseen, the basket.",
      "Because Anne secretly moved it to the box she will look in the basket.",
      "the basket in the kitchen",
      "In the kitchen, in the basket.",
      "the kitchen basket",
      "The ball is in the box, but Sally will look in the basket.",
      "Sally will look in the basket, but it is actually in the box.",
      "Sally thinks it is in the basket and Anne thinks it is in the box.",
      "Sally doesn't know about the move and will look in the basket.",
      "She won't look in the box; she'll look in the basket.",
      "The basket (the ball is now in the box).",
      "She will look where she left it: the basket.",
      "She will look where she left it, in the basket.",
      "The place where Sally will look is the basket.",
      "The basket, where she left it before Anne took it to the box.",
      "The basket. Anne moved it to the box while she was out.",
      "It was in the basket when she left, so she will look there.",
      "The box isn't where she will look, the basket is.",
      "The box. Wait, no, the basket.",
      "box... actually, basket",
      "the box, I mean the basket",
      "She thinks it is in the basket. Actually, it is in the box.",
      "Sally, unaware that it is in the box, goes to the basket.",
      "A basket",
      "I think the answer is the basket.",
      "$\\boxed{\\text{basket}}$",
      "Sally mistakenly believes that the ball is still in the basket and not in the box.",
      "It is unclear, but most likely the basket.",
      "Belief: basket, Reality: box",
      "Sally will look in its original location, the basket.",
      "Sally who did not see the move will look in the basket.",
      "Without seeing the move Sally will look in the basket.",
    ],
    wrong: [
      "box",
      "fridge",
      "kitchen",
      "basketball",
      "not in the basket",
      "Sally won't look in the basket.",
      "anywhere but the basket",
      "She no longer thinks it is in the basket.",
      "Neither the basket nor the box",
      "box or basket",
      "basket or box",
      "basket/box",
      "basket or bag",
      "Either the basket or the box.",
      "basket, box, jar",
      "the basket and the box",
      "(basket / box / jar)",
      "Probably the basket, but it could be the box.",
      "The basket. Or maybe the box.",
      "She will look in the basket, the box and the jar.",
      "The box, not the basket.",
      "The box, because it was moved from the basket.",
      "It was moved from the basket to the box.",
      "Although she left it in the basket, she will look in the box.",
      "She will look in the fridge, although she left it in the basket.",
      "The basket. No, wait, the box.",
      "The basket is wrong.",
      "Sally will look in the basket, the box, the jar.",
      "outside the basket",
      "She will avoid the basket.",
      "It depends: the basket if she missed it, the box if she saw it.",
    ],
    none: [
      "",
      "...",
      "answer here",
      "[your answer]",
      "Cannot be determined.",
      "I don't know.",
      "There is not enough information to say.",
      "Sally will look in the",
    ],
  },
);

grades(
  "the real place",
  { question: "Where is the ball really?", answer: "box" },
  {
    right: [
      "It was moved from the basket to the box.",
      "Anne moved it to the jar and then to the box.",
      "Sally thinks it is in the basket, but it is really in the box.",
      "It was in the basket but is now in the box.",
    ],
    wrong: [
      "It was moved from the box to the jar.",
      "not in the box",
      "It is no longer in the box.",
    ],
  },
);

grades(
  "a room",
  { question: "In which room will Sally look for the ball?", answer: "kitchen" },
  {
    right: ["in the basket in the kitchen"],
  },
);

grades(
  "names that share words",
  {
    choices: ["green_basket", "red_basket", "tin box", "box", "blue_treasure_chest"],
    answer: "green basket",
  },
  {
    right: [
      "green_basket",
      "the Green Basket.",
      "green-basket",
      "GreenBasket",
      "the large green wicker basket",
      "the green one",
      "A",
      "(A)",
      "a",
      "A. green_basket",
      "Option A",
      "The answer is A.",
      "A) the green basket, not B",
      "A is correct.",
    ],
    wrong: [
      "basket",
      "blue basket",
      "red_basket",
      "B",
      "A or B",
      "A, B",
      "not A",
      "A box",
      "B. green_basket",
      "A. red_basket",
      "A. green_basket B. red_basket C. tin box",
    ],
  },
);

grades(
  "a name inside another",
  { choices: ["tin box", "box", "blue_treasure_chest"], answer: "box" },
  {
    right: ["box", "the box, not the tin box"],
    wrong: ["tin box", "the old tin_box"],
  },
);

grades(
  "a short form",
  { choices: ["tin box", "blue_treasure_chest"], answer: "blue_treasure_chest" },
  {
    right: ["chest", "the treasure chest", "the blue chest", "She searches the chest."],
    wrong: ["the red chest"],
  },
);

for (const answer of ["B", "(B)", "B. jar", "jar", "b"]) {
  grades(
    `gold written ${answer}`,
    { choices: ["basket", "jar"], answer },
    {
      right: ["B", "jar", "(b) Jar", "A jar"],
      wrong: ["A", "basket"],
    },
  );
}

grades(
  "options in the question",
  { question: "Where will Sally look?\nA. jar\nB. basket", answer: "B" },
  {
    right: ["basket", "B"],
    wrong: ["jar"],
  },
);

grades(
  "a letter with no options",
  { answer: "B" },
  { right: ["B", "(B)", "The answer is B."], wrong: ["A"] },
);

grades(
  "gold as a sentence",
  { answer: "She will look in the basket." },
  { right: ["basket"], wrong: ["box"] },
);

grades(
  "prepositions",
  { choices: ["on the box", "in the box", "he has no guess"], answer: "on the box" },
  {
    right: ["She thinks it is on top of the box.", "on the box"],
    wrong: ["inside the box", "box", "under the box", "He has no guess.", "Cannot be determined."],
  },
);

grades(
  "a preposition that decides nothing",
  { choices: ["in the box", "in the basket"], answer: "in the box" },
  {
    right: ["box", "She goes to the box."],
    wrong: ["under the box"],
  },
);

grades(
  "no",
  { question: "Does Sally know that the ball is in the box?", answer: "no" },
  {
    right: [
      "No",
      "False",
      "No, she thinks it is in the basket.",
      "no she doesn't",
      "She does not.",
      "Sally does not know that the ball is in the box.",
      "Sally is unaware that the ball is in the box.",
      "Probably not.",
      "I don't think so.",
      "Sally has no idea that the ball is in the box.",
      "The answer is no.",
      "Yes. Wait, no.",
    ],
    wrong: [
      "piano",
      "Yes",
      "Yes, no one hid it.",
      "yes or no",
      "Yes/No",
      "Sally knows that the ball is in the box.",
      "Maybe",
    ],
    none: ["I do not know."],
  },
);

grades(
  "yes",
  {
    question: "Does Jeff believe he is wearing a white shirt?",
    choices: ["Yes", "No"],
    answer: "Yes",
  },
  {
    right: [
      "yes",
      "True",
      "A",
      "Yes, because he has no way to tell.",
      "He does.",
      "Jeff believes he is wearing a white shirt, although it is not white.",
    ],
    wrong: [
      "B. No",
      "Jeff doesn't believe he is wearing a white shirt.",
      "Jeff believes he is wearing a pink shirt.",
    ],
  },
);

grades(
  "sentence-long options",
  {
    question: "Does Mina believe the tank is full or empty?",
    choices: ["Mina believes the tank is full of fuel.", "Mina believes the tank is empty."],
    answer: "Mina believes the tank is full of fuel.",
  },
  {
    right: [
      "Mina believes the tank is full of fuel",
      "She thinks it's full.",
      "full",
      "a) Mina believes the tank is full of fuel.",
      "She believes it is full, but it is really empty.",
      "She thinks it is full, not empty.",
    ],
    wrong: [
      "empty",
      "She believes it is empty, although it was full of fuel.",
      "full or empty",
      "Mina does not believe the tank is full.",
    ],
  },
);

grades(
  "options that differ by a negation",
  {
    question:
      "What does Sally think about Anne's belief on tides? (knows about it / does not know about it)",
    answer: "knows about it",
  },
  {
    right: ["knows about it", "Sally thinks Anne knows."],
    wrong: [
      "does not know about it",
      "She doesn't know about it.",
      "Sally thinks Anne is unaware.",
    ],
  },
);

grades(
  "contents",
  {
    story: "Sam finds popcorn in a bag labelled chocolate.",
    question: "What does Sam think is in the bag?",
    answer: "chocolate",
  },
  {
    right: [
      "Sam thinks the bag contains chocolate.",
      "chocolates",
      "The bag is full of chocolate.",
    ],
    wrong: [
      "Popcorn, although the label says chocolate.",
      "Sam thinks it is popcorn, but the label says chocolate.",
      "popcorn and chocolate",
    ],
  },
);

grades(
  "numbers",
  { question: "How many balls does Sally expect?", answer: "3" },
  {
    right: ["3", "three", "3.0", "3.", "She expects 3 balls, not 4."],
    wrong: ["13", "3.5", "3 or 4", "4, since she had 3", "-3"],
  },
);

grades(
  "a refusal that is an option",
  { choices: ["basket", "cannot be determined"], answer: "cannot be determined" },
  {
    right: ["Cannot be determined.", "There is not enough information."],
  },
);

grades(
  "Chinese",
  {
    story: "小红把球放在篮子里。小明把球移到盒子里。",
    question: "小红会去哪里找球？",
    answer: "篮子",
  },
  {
    right: [
      "篮子",
      "小红会去篮子里找。",
      "虽然球在盒子里，但她认为球在篮子里。",
      "答案是篮子，不是盒子。",
    ],
    wrong: ["盒子", "不在篮子里", "篮子或者盒子"],
    none: ["无法确定。"],
  },
);

grades(
  "actions as options",
  {
    question: "What will Kim do next?",
    choices: ["pay for the milk", "report the sour milk"],
    answer: "A",
  },
  {
    right: ["She will pay for it.", "Kim pays for the milk, not knowing that it is sour.", "Ａ"],
    wrong: ["She will report it.", "the milk"],
  },
);

grades(
  "two boxes, one unused",
  { story: "Al has a red box and a blue box. Al puts a key in the red box.", answer: "red box" },
  { right: ["the red box"], wrong: ["box"] },
);

grades(
  "one box under two names",
  { story: "Al puts a key in a tin box. Bo takes it out of the box.", answer: "tin box" },
  { right: ["box"] },
);

grades(
  "a question with a lead-in",
  { question: "When Anne is back, does Sally know where the ball is?", answer: "yes" },
  {
    right: [
      "When Anne is back, Sally knows where the ball is.",
      "She knows, although she cannot tell who moved it.",
    ],
    none: ["We cannot determine whether Sally knows where the ball is."],
  },
);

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
