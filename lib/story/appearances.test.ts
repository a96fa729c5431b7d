import { describe, expect, it } from "vitest";
import { analyseItem } from "./analyse-item.ts";

const ask = (story: string, question: string): string | null =>
  analyseItem({ story, question, choices: null }).answer;

const START = "Ann and Bo are in the kitchen. Ann puts the key in the box. Ann leaves.";
const MOVED = `${START} Bo moves the key to the jar.`;
const TIN =
  'Ann and Bo are in the den. There is a tin labelled "biscuits". The tin really contains pencils.';
const OPENED = `${TIN} Bo leaves. Ann looks inside the tin. Bo comes back.`;
const POPCORN =
  'Here is a bag filled with popcorn. There is no chocolate in the bag. The label on the bag says "chocolate". ' +
  "Sam finds the bag. Sam cannot see inside the bag. Sam reads the label.";

describe("unexpected contents", () => {
  it.each([
    [TIN, "What does Ann think is in the tin?", "biscuits"],
    [TIN, "What is really in the tin?", "pencils"],
    [OPENED, "What does Ann think is in the tin?", "pencils"],
    [OPENED, "What does Ann think Bo will say is in the tin?", "biscuits"],
    [OPENED, "What does Bo think Ann thinks the tin contains?", "biscuits"],
    [OPENED, "Does Bo know what is in the tin?", "no"],
    [OPENED, "Does Bo think there are biscuits in the tin?", "yes"],
    [OPENED, "Where will Bo look for the biscuits?", "tin"],
    [OPENED, "Where will Bo look for the pencils?", null],
    [
      `${TIN} Ann and Bo look inside the tin.`,
      "What does Bo think Ann thinks is in the tin?",
      "pencils",
    ],
    [`${TIN} The tin is transparent.`, "What does Bo think is in the tin?", "pencils"],
    [POPCORN, "What does Sam think is in the bag?", "chocolate"],
    [`${POPCORN} Sam opens the bag.`, "What does Sam think is in the bag?", "popcorn"],
    [
      "The Smarties tube actually contains pencils. Ann walks in.",
      "What does Ann think is in the tube?",
      "Smarties",
    ],
    [
      "Ann is in the den. The box is labelled crayons. Ann opens the box and finds candles.",
      "What does Ann think is in the box?",
      "candles",
    ],
    [
      "Ann is in the den. The box is labelled crayons. Ann opens the box.",
      "What does Ann think is in the box?",
      null,
    ],
    [MOVED, "What does Ann think is in the box?", "key"],
    [MOVED, "What is in the box?", "nothing"],
    [MOVED, "What does Ann think is in the jar?", null],
  ])("after %j, %j is answered with %s", (story, question, answer) => {
    expect(ask(story, question)).toBe(answer);
  });
});

describe("a see-through container", () => {
  const CLEAR = `${START} Bo moves the key to the transparent jar.`;
  it.each([
    [CLEAR, "box"],
    [`${CLEAR} Ann comes back.`, "transparent jar"],
    [`${MOVED} The jar is see-through. Ann comes back.`, "jar"],
    [
      `${MOVED} The jar is see-through. Ann comes back. Bo tells Ann that the key is in the box.`,
      "jar",
    ],
    [`${MOVED} The box is transparent. Ann comes back.`, null],
    ["Ann puts the key in the box. Bo moves it to the clear jar. Ann does not notice.", null],
    [
      "Ann entered the den. The key is in the box. Ann left the den. Bo moved the key to the clear jar. Ann entered the den.",
      "clear jar",
    ],
  ])("after %j, Ann looks in the %s", (story, answer) => {
    expect(ask(story, "Where will Ann look for the key?")).toBe(answer);
  });
});

describe("yes/no questions", () => {
  it.each([
    ["Did Ann see Bo move the key to the jar?", "no"],
    ["Did Bo see Ann put the key in the box?", "yes"],
    ["Did Ann see the key being moved?", "no"],
    ["Did Ann see Bo move the key to the box?", null],
    ["Does Ann know where the key is?", "no"],
    ["Does Bo know that the key is in the jar?", "yes"],
    ["Does Ann know that the key is in the box?", null],
    ["Does Bo think Ann knows where the key is?", "no"],
    ["Will Ann look in the box?", "yes"],
    ["Will Ann look for the key in the jar?", "no"],
    ["Does Bo think that Ann will look in the box?", "yes"],
    ["Does Ann think the key is in the box?", "yes"],
    ["Does Ann think the key is not in the box?", null],
    ["Does Ann think the key was in the box?", null],
    ["Is the key in the box?", "no"],
    ["Ann looks for the key in the box. Is that reasonable, given what she knows?", "yes"],
    ["Is it reasonable for Ann to look in the jar?", "no"],
    ["Ann looks for the key in the box. Is that reasonable, given what Bo knows?", null],
  ])("%j is answered with %s", (question, answer) => {
    expect(ask(MOVED, question)).toBe(answer);
  });

  it("does not call a lucky belief knowledge", () => {
    expect(
      ask(`${MOVED} Bo moves the key to the box.`, "Does Ann know where the key is?"),
    ).toBeNull();
  });
});

describe("a word that JavaScript gives every object", () => {
  it.each(["constructor", "toString", "valueOf"])("reads %s as any other word", (word) => {
    const story = `Ann is in the kitchen. There is a ${word} box full of pencils. Ann opens the box.`;
    expect(ask(story, "What does Ann think is in the box?")).toBe("pencils");
  });
});
