import { expect, test } from "vitest";
import { modelSize } from "#lib/query/figures/model-size.ts";
import type { Run } from "#lib/schema/run.ts";
import { grpoPairs } from "./grpo-pairs.ts";

function runOf(model: string | null): Run {
  return { model, size: modelSize({ model, name: "a run" }) } as Run;
}

test("a model is paired with its last checkpoint, and the smallest comes first", () => {
  const models = [null, "a-7B-GRPO-1000", "a-7B-GRPO-800", "a-7B", "b-0.5B", "b-0.5B-GRPO-5"];
  const pairs = grpoPairs([...models, "c-GRPO-5", "d"].map(runOf));
  expect(pairs.map(({ before, after }) => [before.model, after.model])).toEqual([
    ["b-0.5B", "b-0.5B-GRPO-5"],
    ["a-7B", "a-7B-GRPO-1000"],
  ]);
});
