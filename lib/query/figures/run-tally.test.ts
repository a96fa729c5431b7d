import { expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { RunTally } from "./run-tally.ts";

function checksOf(story: string, ...asked: [question: string, answer: string][]) {
  const tally = new RunTally();
  for (const [question, answer] of asked) {
    const calls = [callOf(`<think></think><answer>${answer}</answer>`)];
    const about = { model: null, strategy: null, sourceId: null, metadata: {} };
    tally.add(story, checkRow({ story, question, answer, choices: null, calls, ...about }));
  }
  return tally.summary([]).checks;
}

test("a story that the engine cannot read gives no genuine or shortcut share", () => {
  const checks = checksOf("The fog juggled rumours.", ["What does Ines believe?", "nothing"]);
  expect(checks).toMatchObject({
    verdicts: { shortcut: 1 },
    belief: { genuine: { value: null } },
    shortcutShare: { value: null },
  });
});

test("a shortcut about places is not scored on a question about a topic", () => {
  const story = [
    "Ines entered the loft.",
    "Ines moved the torch to the sack, which is also located in the loft.",
    "Ines told privately to Karl about the harvest fair.",
  ].join(" ");
  const checks = checksOf(
    story,
    ["In which container will Ines search for the torch?", "sack"],
    ["Does Karl know about harvest fair? Answer yes or no.", "yes"],
  );
  expect(checks.coverage.derived.hits).toBe(2);
  const real = checks.shortcuts.find(({ name }) => name === "real-location");
  expect(real.accuracy).toMatchObject({ hits: 1, n: 1 });
});

test("scores count the gold that the engine contradicts, and regrade only that", () => {
  const story = [
    "Ines entered the loft. Karl entered the loft. The torch is in the sack.",
    "Ines exited the loft. Karl moved the torch to the crate.",
  ].join(" ");
  const checks = checksOf(
    story,
    ["Where will Ines look for the torch?", "crate"],
    ["Where will Karl look for the torch?", "crate"],
  );
  expect(checks.belief).toMatchObject({
    accuracy: { hits: 2, n: 2 },
    contradicted: 1,
    byEngine: { hits: 1, n: 2 },
  });
});
