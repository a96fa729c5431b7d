import { expect, test } from "vitest";
import { readRule } from "./read-rule.ts";
import { readRuleIn } from "./recent-rules.ts";

const NOBODY = { people: [], objects: [], containers: [], rooms: [], topics: [] };
const CASTS = [
  { ...NOBODY, people: ["Sally"], objects: ["marble"], containers: ["tin box"] },
  { ...NOBODY, people: ["Will"], objects: ["box"], containers: ["marble bowl"] },
  NOBODY,
];

test.each([
  "If a person misses a move, then they will keep their old belief.",
  "If someone saw the marble in the box, then they look there.",
  "Sally: if she leaves, then she does not see the move.",
])("a remembered rule reads as it would afresh in each story: %s", (text) => {
  for (const cast of [...CASTS, ...CASTS])
    expect(readRuleIn(text, cast)).toEqual(readRule(text, cast));
});
