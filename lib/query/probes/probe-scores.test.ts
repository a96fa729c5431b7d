import { expect, it } from "vitest";
import type { Outcome } from "#lib/schema/record.ts";
import { scoreFamilies } from "./family-scores.ts";
import { scoreKnowing } from "./knowing-scores.ts";
import type { ScoredTrace } from "./scored-trace.ts";

function trace(id: string, outcome: Outcome, more: Partial<ScoredTrace>): ScoredTrace {
  return { id, runId: "run", storyKey: "story", question: "", outcome, facets: {}, ...more };
}

function twin(family: string, kind: string, outcome: Outcome): ScoredTrace {
  return trace(family + kind, outcome, { facets: { "meta.family": family, "meta.twin": kind } });
}

function asked(kind: string, question: string, outcome: Outcome, storyKey = "story"): ScoredTrace {
  const order = String(question.match(/think|look/g)?.length ?? 1);
  const facets = { "meta.linked": "scenario", "meta.question_kind": kind, order };
  return trace(question, outcome, { question, storyKey, facets });
}

const THINKS = "Where does Ann think the pear is?";
const LOOKS = "Where will Ann look for the pear?";

it("scores a family all or nothing, and leaves out a story with no twin", () => {
  const scores = scoreFamilies([
    ...[twin("a", "reversal", "right"), twin("a", "original", "right")],
    ...[twin("b", "original", "right"), twin("b", "reversal", "no-answer")],
    ...[twin("c", "original", "wrong"), twin("c", "own kind", "right")],
    twin("alone", "original", "right"),
  ]);
  expect(scores?.allRight).toMatchObject({ hits: 1, n: 3, stories: 3 });
  expect(scores?.whereOriginalRight).toMatchObject({ hits: 1, n: 2 });
  expect(scores?.byTwin.map(({ twin, accuracy }) => [twin, accuracy.hits, accuracy.n])).toEqual([
    ["original", 2, 3],
    ["reversal", 1, 2],
    ["own kind", 1, 1],
  ]);
  expect(scoreFamilies([twin("alone", "original", "right")])).toBeNull();
});

it("pairs an action with its own actor's first-order belief", () => {
  const scores = scoreKnowing(
    [
      asked("belief", "Where does Ann think Bo thinks the pear is?", "wrong"),
      asked("belief", "Where does Bo think the pear is?", "wrong"),
      asked("belief", THINKS, "right"),
      asked("action", LOOKS, "wrong"),
      asked("action", "Where will Cy look for the pear?", "wrong"),
    ],
    [],
  );
  expect(scores?.gaps).toEqual([{ belief: THINKS, action: LOOKS }]);
  expect(scores?.gap).toMatchObject({ hits: 1, n: 1 });
});

it("keeps a scenario's conditions apart, and takes no answer for no wrong action", () => {
  const outcomes: [Outcome, Outcome][] = [
    ["right", "wrong"],
    ["right", "right"],
    ["wrong", "wrong"],
    ["right", "no-answer"],
  ];
  const traces = outcomes.flatMap(([belief, action], story) => [
    asked("forward_belief", THINKS, belief, `story ${story}`),
    asked("backward_belief", THINKS, "right", `story ${story}`),
    asked("forward_action", LOOKS, action, `story ${story}`),
  ]);
  expect(scoreKnowing(traces, [])).toMatchObject({
    belief: { hits: 3, n: 4 },
    action: { hits: 1, n: 4 },
    gap: { hits: 1, n: 4, stories: 4 },
    gapWhereKnown: { hits: 1, n: 3 },
  });
});

it("takes beliefs from another run, and says which", () => {
  const belief = { ...asked("mental_state", "Is Ann aware of it?", "right"), runId: "beliefs" };
  const actions = [asked("behavior", "What will Ann do?", "wrong")];
  expect(scoreKnowing(actions, [])).toBeNull();
  expect(scoreKnowing(actions, [belief])).toMatchObject({
    gap: { hits: 1, n: 1 },
    beliefRuns: ["beliefs"],
  });
});
