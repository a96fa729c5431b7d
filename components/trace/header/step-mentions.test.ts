import { expect, it } from "vitest";
import { stepMentions } from "./step-mentions.ts";

it("finds the steps that a reason names, and none that the trace lacks", () => {
  expect(stepMentions("Step 2 has it right, unlike step 1 or step 9.", 2)).toEqual([
    { start: 0, end: 6, index: 1 },
    { start: 28, end: 34, index: 0 },
  ]);
});

it("goes by the position where the model's own number differs from it", () => {
  const reason = "Step 1 (the 3rd) undoes an unnumbered step (the 2nd).";
  expect(stepMentions(reason, 3)).toEqual([
    { start: 0, end: 16, index: 2 },
    { start: 24, end: 52, index: 1 },
  ]);
});
