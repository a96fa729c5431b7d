import { expect, test } from "vitest";
import { scoreQuestionSets } from "./question-set-scores.ts";

const TYPES = ["belief", "answerability_list", "answerability_binary", "info_accessibility_list"];

function set(name: string, wrong: string | null, condition = "inaccessible") {
  return TYPES.map((type) => ({
    storyKey: name,
    itemKey: name + type,
    outcome: type === wrong ? "wrong" : "right",
    facets: {
      "meta.question_set": name,
      "meta.set_size": String(TYPES.length),
      "meta.question_type": type,
      "meta.condition": condition,
    },
  }));
}

function countsOf(traces) {
  const scores = scoreQuestionSets(traces);
  return Object.fromEntries(scores.map(({ name, rate }) => [name, [rate.hits, rate.n]]));
}

test("one wrong answer fails its own group and ALL, and no other", () => {
  const traces = [set("a", null), set("b", "answerability_binary"), set("c", null, "accessible")];
  expect(countsOf(traces.flat())).toEqual({
    all: [1, 2],
    belief: [2, 2],
    answerability: [1, 2],
    access: [2, 2],
    control: [1, 1],
  });
});

test("a set that a limit cut short does not count", () => {
  expect(countsOf(set("a", null).slice(0, 3))).toEqual({});
});

test("a set that has only beliefs is no pass of ALL", () => {
  const [belief] = set("a", null);
  belief.facets["meta.set_size"] = "1";
  expect(countsOf([belief])).toEqual({ belief: [1, 1] });
});
