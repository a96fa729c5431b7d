import { expect, test } from "vitest";
import { compareRuns } from "./compare.ts";

/** Each trace is written "story item outcome", and may end in a verdict. */
function run(id: string, ...traces: string[]) {
  return {
    run: { id, name: id, model: null, strategy: null },
    traces: traces.map((text, index) => {
      const [storyKey, item, outcome, verdict = "unchecked"] = text.split(" ");
      const about = { question: `${item}?`, answer: "jar", modelAnswer: null, hasDerived: true };
      return {
        id: `${id}-${index}`,
        storyKey,
        family: null,
        itemKey: item,
        outcome,
        verdict,
        ...about,
      };
    }),
  };
}

test("runs join by item, not by position, and the unmatched are counted", () => {
  const { pairs, flips } = compareRuns([
    run("a", "s1 q1 wrong", "s1 q2 right", "s2 q3 right", "s3 q4 right"),
    run("b", "s4 q5 wrong", "s4 q6 wrong", "s2 q3 right", "s1 q2 right", "s1 q1 right"),
  ]);
  expect(pairs).toMatchObject([
    { matched: 3, onlyInBase: 1, onlyInRun: 2, gained: 1, lost: 0, mcnemar: null },
  ]);
  expect(pairs[0].accuracy).toMatchObject({ n: 3, stories: 2, other: 1 });
  expect(pairs[0].accuracy.value).toBeCloseTo(1 / 3);
  expect(flips).toMatchObject([{ question: "q1?", answers: [[{ id: "a-0" }], [{ id: "b-4" }]] }]);
});

test("an item's samples are averaged, so that it counts once", () => {
  const [pair] = compareRuns([
    run("a", "s1 q1 wrong", "s2 q2 wrong"),
    run("b", "s1 q1 right", "s1 q1 right", "s1 q1 right", "s1 q1 no-answer", "s2 q2 wrong"),
  ]).pairs;
  expect(pair.accuracy).toMatchObject({ n: 2, value: 0.375 });
  expect(pair.mcnemar).toBeNull();
});

test("McNemar's test is given where each story has one outcome", () => {
  const items = ["s1 q1", "s2 q2", "s3 q3"];
  const [pair] = compareRuns([
    run("a", ...items.map((item) => `${item} wrong`)),
    run("b", ...items.map((item) => `${item} right`)),
  ]).pairs;
  expect(pair.mcnemar).toBeCloseTo(0.25);
});

test("reasoning that was not judged is left out of the genuine share, not counted against it", () => {
  const [pair] = compareRuns([
    run("a", "s1 q1 right genuine", "s2 q2 right genuine"),
    run("b", "s1 q1 right genuine", "s2 q2 right unchecked"),
  ]).pairs;
  expect(pair.genuine).toMatchObject({ n: 1, value: 0 });
});

test("a gain on plain facts is not a gain on belief questions", () => {
  const [pair] = compareRuns([
    run("a", "s1 q1 wrong control", "s1 q2 right"),
    run("b", "s1 q1 right control", "s1 q2 right"),
  ]).pairs;
  expect([pair.accuracy.value, pair.beliefAccuracy.value]).toEqual([0.5, 0]);
});
