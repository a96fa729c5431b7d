import { expect, it } from "vitest";
import { answerCandidates, findMentions } from "./candidates.ts";
import { SALLY } from "./testing/check-output.ts";

it("offers the choices, else appended options, else the story's places and gold", () => {
  const question = "Where? (bag / tin)";
  expect(answerCandidates({ ...SALLY, question, choices: ["x", "y"] })).toEqual(["x", "y"]);
  expect(answerCandidates({ ...SALLY, question })).toEqual(["bag", "tin"]);
  expect(answerCandidates(SALLY)).toEqual(["kitchen", "basket", "jar", "box"]);
  expect(answerCandidates({ ...SALLY, answer: "shed" })).toContain("shed");
});

it("reads names of several words, and no further", () => {
  const story =
    "Bo put it in the metal file cabinet and left. Al moves it to her red_box while he is out.";
  expect(answerCandidates({ ...SALLY, story, answer: null })).toEqual([
    "metal file cabinet",
    "red_box",
  ]);
});

it("finds the longest name, however it is spelt", () => {
  expect(findMentions("🙂 Tin_Box, tin. Box, boxer", ["box", "tin box"])).toEqual([
    { start: 3, end: 10, candidate: "tin box" },
    { start: 17, end: 20, candidate: "box" },
  ]);
});
