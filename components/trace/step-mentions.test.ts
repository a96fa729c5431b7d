import { expect, it } from "vitest";
import { stepMentions } from "./step-mentions.ts";

function named(markers: (string | null)[]): [number, string][] {
  const steps = markers.map((marker) => ({ marker }));
  const mentions = stepMentions("Step 2 has it right, unlike step 1 or step 9.", steps);
  return mentions.map(({ index, name }) => [index, name]);
}

it("names a step by its place where the model numbered none", () => {
  expect(named([null, null])).toEqual([
    [1, "Step 2"],
    [0, "step 1"],
  ]);
});

it("names a step by the model's own number, and never by one that the pane does not show", () => {
  expect(named([null, "1."])).toEqual([
    [1, "Step 1"],
    [0, "this step"],
  ]);
});
