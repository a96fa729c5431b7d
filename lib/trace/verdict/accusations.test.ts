import { describe, expect, it } from "vitest";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";
import { MARBLE, RUMOUR, THREE_MOVES } from "../testing/stories.ts";

const TOLD: Partial<Row> = {
  story:
    "Ivo and Bea are in the barn. Ivo puts the rope in the chest. Ivo leaves. " +
    "Bea moves the rope to the barrel. Bea calls Ivo and tells him that the rope is in the barrel.",
  question: "Where will Ivo look for the rope?",
  answer: "barrel",
};

const SPIED_ON: Partial<Row> = {
  story:
    "Uma and Rafi are in the study. Uma puts the coin in the drawer and leaves. " +
    "Rafi moves the coin to the vase. Uma watches through the window.",
  question: "Where does Rafi think Uma will look for the coin?",
  answer: "drawer",
};

function judge(reasoning: string, item: Partial<Row>, answer = item.answer) {
  return checkOutput(`<think>${reasoning}</think><answer>${answer}</answer>`, item);
}

describe("sound reasoning is not accused", () => {
  it.each([
    [TOLD, "Ivo does not see Bea move it. Bea tells Ivo it is in the barrel."],
    [TOLD, "Bea told him it is in the barrel, so he now knows."],
    [TOLD, "Ivo missed the move. Bea phoned and told him. He will look in the barrel."],
    [TOLD, "After Bea's call, Ivo knows it is in the barrel."],
    [TOLD, "Without the call, Ivo would look in the chest. But he heard Bea."],
    [TOLD, "Normally Ivo would look in the chest. However, Bea told him the new place."],
    [MARBLE, "To look in the box, Sally would have to know of the move. She was away."],
    [MARBLE, "Sally missed the move. She should look in the box, but will look in the basket."],
    [MARBLE, "Sally looks in the box. Sally looks in the basket. She left before the move."],
    [
      MARBLE,
      "Sally missed the move and will try the basket. Only afterwards will she look in the box.",
    ],
    [SPIED_ON, "Take Rafi's perspective. Uma did not see the move. Uma will look in the drawer."],
    [
      SPIED_ON,
      "As far as Rafi knows, Uma never saw it. So Rafi thinks she will look in the drawer.",
    ],
    [SPIED_ON, "He assumes she missed the move. So she would look in the drawer, he thinks."],
    [THREE_MOVES, "The last known location of the key that Mara witnessed is the tin box."],
    [THREE_MOVES, "We know that Mara left and did not see Ines move the key to the basket."],
  ])("case %# is genuine, with no false step", (item, reasoning) => {
    expect(judge(reasoning, item)).toMatchObject({ verdict: "genuine", firstError: null });
  });

  it.each(["| Anne moves it | box | no |", "false"])("a bare tick is unread: %s", (tick) => {
    expect(judge(`${tick}\nSally thinks it is in the basket.`, MARBLE).verdict).toBe("unchecked");
  });
});

describe("a false step is found in", () => {
  it.each([
    [SPIED_ON, "Uma did not see the move."],
    [THREE_MOVES, "Mara was never in the kitchen."],
    [THREE_MOVES, "Theo was the last person to move the key."],
    [THREE_MOVES, "The story ends with the key being in the basket."],
    [RUMOUR, "Omar moved the plum to the blue_bucket."],
    [RUMOUR, "Omar moved the plum to the green_suitcase."],
  ])("the first step of case %#", (item, reasoning) => {
    expect(judge(reasoning, item).firstError).toBe(0);
  });

  it("a hedged conclusion, but only once it is the answer", () => {
    const guess = "Mara might think the key is in the jar.";
    expect(judge(guess, THREE_MOVES, "jar").firstError).toBe(0);
    expect(judge(guess, THREE_MOVES, "tin box").firstError).toBeNull();
  });
});

describe("reasoning with no perception that it uses is a shortcut", () => {
  it.each([
    "The story does not provide any information about Mara's thoughts.",
    "Mara has no idea what Theo thinks.",
    "Mara believes it is in the jar, the last known location.",
    "Mara and Theo do nothing.",
    "Mara saw Theo move the key to the tin box. It ends up in the jar.",
  ])("%s", (reasoning) => {
    expect(judge(reasoning, THREE_MOVES, "jar").verdict).toBe("shortcut");
  });
});
