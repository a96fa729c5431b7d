import { expect, test } from "vitest";
import { armResult, contrastsAmong } from "./method-results.ts";

/** A letter for each question: right or wrong, and in capitals where it keeps the form. */
function tested(arm: string, marks: string) {
  const answers = [...marks].map((mark, index) => ({
    itemId: String(index),
    story: String(index >> 1),
    outcome: mark.toLowerCase() === "r" ? "right" : "wrong",
    verdict: "shortcut",
    hasDerived: true,
    hasFormat: mark === mark.toUpperCase(),
  }));
  return { arm, run: arm, answers };
}

test("a gain that comes from the form alone is no gain in answers", () => {
  const [warm, grpo] = [tested("warm-rules", "wwwwRWRW"), tested("grpo-rules", "RRRWRWRW")];
  grpo.answers.reverse();

  expect(armResult(warm)).toMatchObject({
    accuracy: { hits: 2, n: 8, stories: 4 },
    format: { hits: 4 },
  });
  expect(contrastsAmong([grpo, warm])).toMatchObject([
    {
      arm: "grpo-rules",
      base: "warm-rules",
      accuracy: { value: 3 / 8, n: 8, stories: 4 },
      format: { value: 0.5 },
      answers: { value: 0, n: 4 },
    },
  ]);
});
