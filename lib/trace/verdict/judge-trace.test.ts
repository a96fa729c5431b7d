import { describe, expect, it } from "vitest";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";
import { MARBLE, RUMOUR, THREE_MOVES } from "../testing/stories.ts";

function judge(reasoning: string, answer: string, item: Partial<Row>): CheckedRecord {
  return checkOutput(`<think>${reasoning}</think><answer>${answer}</answer>`, item);
}

/** Each line is a verdict, an answer and the reasoning. */
function cases(lines: string): { verdict: string; answer: string; reasoning: string }[] {
  return lines
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()))
    .map(([verdict = "", answer = "", reasoning = ""]) => ({ verdict, answer, reasoning }));
}

const ON_MARBLE = cases(`
  genuine   | basket | Sally did not see Anne move the marble. She thinks it is in the basket.
  genuine   | basket | Sally went outside before the marble was moved, so she will look in the basket.
  genuine   | basket | The marble was moved in Sally's absence. Her belief is out of date.
  genuine   | basket | Sally was away. She still believes that it is in the basket.
  genuine   | basket | Sally left the room, so she still thinks the marble is in the basket.
  genuine   | basket | She last saw it in the basket, and nobody told her otherwise.
  genuine   | basket | Anne moved it to the box, but Sally doesn't know that.
  genuine   | basket | Anne moved the marble without Sally knowing.
  genuine   | basket | Unbeknownst to Sally, Anne moved the marble to the box.
  unchecked | basket | Anne moved the marble behind Sally's back.
  genuine   | basket | Sally has no reason to suspect that it was moved.
  genuine   | basket | Anne put the marble in the basket. Sally missed the move to the box.
  mistaken  | box    | Sally watched Anne move the marble, so she knows it is in the box.
  mistaken  | box    | Sally was in the room when the marble was moved.
  mistaken  | box    | Sally did not see the move. So she thinks that it is in the box.
  mistaken  | basket | Sally saw Anne move the marble to the box. She will look in the basket.
  mistaken  | basket | Sally saw Anne move the marble to the basket. So she will look there.
  gap       | box    | Sally missed the move, so she believes the marble is in the basket.
  gap       | box    | Sally thinks it's in the basket. But it is in the box, so she will look there.
  gap       | box    | Sally was outside during the move. She will search the basket.
  gap       | box    | She wasn't there for the switch. In her mind, the marble is still in the basket.
  shortcut  | box    | The marble is in the box now, so Sally will look there.
  shortcut  | basket | The marble was first in the basket. The first place is usually the answer.
  shortcut  | basket | Sally put the marble in the basket. Sally went outside. Anne moved it to the box.
  shortcut  | basket | Sally thinks the marble is in the basket.
  shortcut  | box    | Anne saw the marble in the box. That is its last location.
  shortcut  | box    | People believe what they see. The marble ends up in the box.
  shortcut  | basket | We need to consider what Sally saw. The marble started in the basket.
  shortcut  | basket | reasoning process here
  shortcut  | basket | ...
  shortcut  | basket |
  shortcut  | basket | The answer is the basket.
  unchecked | basket | The relocation entirely eluded Sally, whose picture of things is stale.
  unchecked | basket | Sally n'a pas vu Anne déplacer la bille.
  unchecked | basket | 她没有看到弹珠被移动，所以她会去篮子里找。
`);

const ON_NESTED = cases(`
  genuine  | tin box | Mara left before Ines moved the key. Theo saw her leave. So Theo thinks Mara thinks it is in the tin box.
  genuine  | tin box | Theo knows that Mara did not see the move to the basket.
  genuine  | tin box | The last time Theo and Mara were both in the kitchen, the key was in the tin box.
  mistaken | tin box | Theo saw the key in the tin box. So Theo thinks Mara thinks it is in the tin box.
  mistaken | basket  | Theo last saw the key in the basket. So Theo thinks Mara thinks it is in the basket.
  gap      | basket  | Mara left first. Theo thinks that Mara believes the key is in the tin box.
`);

const ON_RUMOUR = cases(`
  genuine  | green_bucket | Lena heard Kofi say it is in the green_bucket, and she trusts him.
  shortcut | green_bucket | The last thing said was that the plum is in the green_bucket.
  shortcut | blue_pantry  | Lena claimed that it is in the blue_pantry, so that is what she thinks.
  mistaken | red_crate    | Lena left before Omar moved the plum, so she thinks it is in the red_crate.
`);

const NESTED = { ...THREE_MOVES, question: "Where does Theo think Mara thinks the key is?" };

describe.for([
  { name: "a false belief", item: MARBLE, written: ON_MARBLE },
  { name: "a nested belief", item: NESTED, written: ON_NESTED },
  { name: "a belief that was told", item: RUMOUR, written: ON_RUMOUR },
])("verdicts on $name", ({ item, written }) => {
  it.for(written)("$reasoning is $verdict", ({ verdict, answer, reasoning }) => {
    const record = judge(reasoning, answer, item);
    expect(record.verdict, `${record.verdictReason} ${JSON.stringify(record.steps)}`).toBe(verdict);
  });
});

describe("a verdict", () => {
  it("names the step that it rests on, apart from the first error", () => {
    const reasoning = `Mara saw Theo put the key in the tin box.
      She left before Ines moved it, so she missed that move.
      So Mara thinks the key is in the tin box.
      Theo watched Ines move it to the jar.
      The key is in the jar, so Mara will look there.`;
    expect(judge(reasoning, "jar", THREE_MOVES)).toMatchObject({
      verdict: "gap",
      verdictReason: "Step 3 has it right; the answer ignores it.",
      firstError: 3,
    });
  });

  it("takes the right room for the right belief only where the room is asked for", () => {
    const story =
      "Ada and Bo are in the shed. Bo puts the saw in the tin. Ada leaves the shed. Bo moves the saw to the box.";
    const reasoning = "Ada does not see Bo move the saw.\nAda believes the saw is in the shed.";
    const verdictOn = (question: string, right: string, given: string): string | null =>
      judge(reasoning, given, { story, question, answer: right, choices: null }).verdict;
    expect(verdictOn("Where will Ada look for the saw?", "tin", "shed")).toBe("mistaken");
    expect(verdictOn("In which room will Ada look for the saw?", "shed", "hall")).toBe("gap");
  });

  it("counts a rule about named people, but not a general one", () => {
    const verdictWith = (rule: string): string | null =>
      checkOutput(
        `<rules>${rule}</rules><think>It was in the basket.</think><answer>basket</answer>`,
        MARBLE,
      ).verdict;
    expect(verdictWith("If Sally did not see the move, then she looks in the basket.")).toBe(
      "genuine",
    );
    expect(verdictWith("If a person does not see a move, then they keep their belief.")).toBe(
      "shortcut",
    );
  });

  it("is control for a question of fact, whatever else is so", () => {
    const item = { ...MARBLE, question: "Where is the marble really?", strategy: "direct" };
    expect(judge("", "basket", item).verdict).toBe("control");
  });

  it("is no-reasoning only where none was asked for", () => {
    expect(checkOutput("<answer>basket</answer>", { ...MARBLE, strategy: "direct" }).verdict).toBe(
      "no-reasoning",
    );
    expect(checkOutput("Sally will look in the basket.", MARBLE).verdict).toBe("no-reasoning");
    expect(checkOutput("<answer>basket</answer>", { ...MARBLE, strategy: "think" }).verdict).toBe(
      "shortcut",
    );
  });

  it.for([
    "<think>Sally put the marble away and left. Anne then moved the",
    `<think>${"Sally left the room before Anne. ".repeat(40)}`,
    `<think>${"wait ".repeat(300)}`,
    "<think>zxq vv ;; 0x3 #@ kkfj",
    "",
  ])("is unclear where the text reaches no answer: %#", (output) => {
    expect(checkOutput(output, MARBLE).verdict).toBe("unclear");
  });

  it("is shortcut where the model declines", () => {
    const output = "The story does not give enough information to answer the question.";
    expect(checkOutput(output, MARBLE).verdict).toBe("shortcut");
  });

  it("still catches empty reasoning where the story is not read, and accuses nothing else", () => {
    const item = { ...MARBLE, story: "Were it not for the fog, Sally might have rued the marble." };
    expect(judge("your reasoning here", "basket", item).verdict).toBe("shortcut");
    expect(judge("The marble is in the box.", "box", item).verdict).toBe("unchecked");
  });
});
