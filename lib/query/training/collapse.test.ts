import { expect, test } from "vitest";
import { findCollapse } from "./collapse.ts";

/** 100 steps of 16 rollouts. */
function steps(at: (step: number) => { words: number; genuine: number }) {
  return Array.from({ length: 100 }, (_, index) => {
    const { words, genuine } = at(index + 1);
    const verdicts = { genuine, shortcut: 16 - genuine };
    return { step: index + 1, traces: 16, words, verdicts, right: 12, graded: 16 };
  });
}

test("reasoning that shrinks for good is flagged from where it did", () => {
  const collapse = findCollapse(
    steps((step) => (step > 60 ? { words: 4, genuine: 0 } : { words: 80, genuine: 8 })),
  );
  expect(collapse).toMatchObject({
    sign: "length",
    step: 61,
    before: { words: 80 },
    after: { words: 4, accuracy: 0.75 },
  });
});

test("tracking that gives way to filler of the same length is flagged", () => {
  const collapse = findCollapse(steps((step) => ({ words: 60, genuine: step > 30 ? 1 : 10 })));
  expect(collapse).toMatchObject({ sign: "tracking", step: 31 });
});

test.each(
  Object.entries({
    "noise from step to step": (step) => ({
      words: step % 2 ? 10 : 70,
      genuine: step % 3 ? 10 : 0,
    }),
    "a dip that recovers": (step) =>
      step > 30 && step < 60 ? { words: 3, genuine: 0 } : { words: 60, genuine: 8 },
    "rambling that turns into brief tracking": (step) =>
      step > 50 ? { words: 30, genuine: 14 } : { words: 200, genuine: 2 },
    "a model that never reasoned": () => ({ words: 0, genuine: 0 }),
  }),
)("%s is no collapse", (_, at) => {
  expect(findCollapse(steps(at))).toBeNull();
});

test("too few rollouts show nothing", () => {
  const falling = steps((step) => ({ words: step === 1 ? 90 : 1, genuine: 0 }));
  expect([findCollapse([]), findCollapse(falling.slice(0, 3))]).toEqual([null, null]);
});
