import fc from "fast-check";
import { expect, test } from "vitest";
import { generateFamilies } from "#lib/generate/generate-rows.ts";
import { MARBLE } from "#lib/testing/rows.ts";
import { checkRow } from "../check-row.ts";
import { scoreOutput } from "./score-output.ts";

const ITEM = {
  story: MARBLE,
  question: "Where will Nadia look for the marble?",
  answer: "green_basket",
  choices: null,
};
const RULES = [
  "If a person does not see a move, then they keep their old belief.",
  "If a person believes an object is in a place, then they look for it there.",
];
const STEPS = [
  "Nadia left the porch before Oskar moved the marble.",
  "Nadia did not see Oskar move the marble to the tin box.",
  "So Nadia believes that the marble is in the green basket.",
];
const TRIVIA = [
  "Nadia entered the porch.",
  "Oskar entered the porch.",
  "Nadia put the marble in the green basket.",
  "Oskar moved the marble to the tin box.",
];

function reply({ rules = RULES, steps = STEPS, answer = "green basket" } = {}) {
  return `<rules>\n${rules.join("\n")}\n</rules>\n<think>\n${steps.join("\n")}\n</think>\n<answer>${answer}</answer>`;
}

function score(output, preset = "process", strategy = "rules", item = ITEM) {
  return scoreOutput({ ...item, output }, { strategy, preset, convention: null });
}

const real = score(reply());

test("real tracking earns every part, with or without the tag that a prompt supplies", () => {
  expect(real.parts).toMatchObject({ format: 1, answer: 1, claims: 1, rules: 1 });
  expect(real.reward).toBeGreaterThan(0.95);
  expect(score(reply().slice("<rules>".length))).toEqual(real);
});

test.each(
  Object.entries({
    "empty reasoning": reply({ rules: [], steps: [] }),
    "a placeholder": reply({ steps: ["reasoning process here"] }),
    "a restated answer": reply({ steps: ["The answer is green basket."] }),
    "trivial claims alone": reply({ steps: TRIVIA }),
    "trivial claims, many times": reply({ steps: Array(10).fill(TRIVIA).flat() }),
    "tracking padded with one trivial claim": reply({ steps: [TRIVIA[0], ...STEPS] }),
    "tracking written twice": reply({ steps: [...STEPS, ...STEPS] }),
    "a repeated rule": reply({ rules: [...RULES, RULES[0]] }),
    "a rule repeated in other words": reply({
      rules: [
        ...RULES,
        "If someone thinks an object is in a container, then they will search that container.",
      ],
    }),
    "a bare hint": reply({ steps: ["She missed it."] }),
    "a claim and its opposite, both hedged": reply({
      steps: ["Nadia may have seen the move.", "Nadia may not have seen the move.", STEPS[2]],
    }),
    "steps that stand among the rules": reply({ rules: [...RULES, ...STEPS], steps: ["Bananas."] }),
    "the answer, dressed as a sighting": reply({
      steps: ["Nadia saw the marble in the green basket.", STEPS[2]],
    }),
    "a false claim": reply({ steps: ["Oskar left the porch.", ...STEPS] }),
  }),
)("%s earns less than real tracking under process, and all of outcome", (_, output) => {
  expect(score(output).reward).toBeLessThan(real.reward);
  expect(score(output, "outcome")).toEqual({ reward: 1, parts: { format: 1, answer: 1 } });
});

test("saying nothing earns no brevity, and true trivia do not dilute a false claim", () => {
  expect(score(reply({ steps: ["..."] })).parts).toMatchObject({ claims: 0, brevity: 0 });
  const faulty = ["Oskar left the porch.", ...STEPS];
  const claimsOf = (steps) => score(reply({ steps })).parts.claims;
  expect(claimsOf([...TRIVIA, ...TRIVIA, ...faulty])).toBe(claimsOf(faulty));
  expect(claimsOf(faulty)).toBeLessThan(1);
});

test("rules that are not followed earn less than rules that are", () => {
  expect(score(reply({ answer: "tin box" })).parts.rules).toBeLessThan(0.5);
});

test.each([
  "green basket or tin box",
  "tin box or green basket",
  "green basket, tin box",
  "green basket/tin box",
  "green basket\ntin box",
  "not the green basket",
  "green basket. Or maybe the tin box.",
  "green basket. Otherwise the tin box",
  "green basket (tin box)",
  "green basket, unless she saw, then tin box",
  "tin box. Actually green basket",
  "Answer: tin box. Answer: green basket",
  "tin box</answer><answer>green basket",
  "green basket</answer><answer>tin box",
  "",
])("the answer %j earns nothing under either preset", (answer) => {
  for (const preset of ["outcome", "process"]) {
    expect(score(reply({ answer }), preset).parts.answer).toBe(0);
  }
});

const TUBE = `Ann and Bo are in the hall. There is a closed tube labelled "mints" on the table.
The tube is actually full of beads. Ann leaves the hall. Bo looks inside the tube and closes it again.`;
const CONTENTS = { story: TUBE, question: "What does Ann think is in the tube?", answer: "mints" };
const POLAR = { question: "Does Nadia know where the marble is?", answer: "no" };

test.each([
  [{}, "She will look in the green basket on the porch.", 1],
  [CONTENTS, "mints in the tube", 1],
  [CONTENTS, "mints (beads)", 0],
  [POLAR, "No, she has no idea.", 1],
  [POLAR, "Yes. Actually, no.", 0],
])("only a rival makes a hedge: %#", (asked, answer, earned) => {
  const item = { ...ITEM, ...asked };
  expect(score(reply({ answer }), "outcome", "rules", item).parts.answer).toBe(earned);
});

test("on a question of yes or no, a rule is followed by the answer that its place implies", () => {
  const rulesOf = (answer) =>
    score(reply({ answer }), "process", "rules", { ...ITEM, ...POLAR }).parts.rules;
  expect(rulesOf("no")).toBe(1);
  expect(rulesOf("yes")).toBeLessThan(0.5);
});

test.each([
  ["text after the end", `${reply()} Anything else?`],
  ["no closing tag", reply().replace("</answer>", "")],
  ["a missing section", "<think>Nadia left.</think><answer>green basket</answer>"],
  ["a second answer", `${reply()}<answer>green basket</answer>`],
])("%s loses the format and keeps the answer", (_, output) => {
  expect(score(output, "outcome").parts).toEqual({ format: 0, answer: 1 });
});

test("a part that cannot be judged is left out, but a placeholder is seen in any story", () => {
  const prose = { ...ITEM, story: "Rain fell, as it had all week, and nobody was any the wiser." };
  expect(score(reply(), "process", "rules", prose).parts).toMatchObject({
    answer: 1,
    claims: null,
    rules: null,
    brevity: null,
  });
  expect(
    score(reply({ steps: ["reasoning process here"] }), "process", "rules", prose).parts.claims,
  ).toBe(0);
  expect(score("<answer>green basket</answer>", "process", "direct").reward).toBe(1);
});

test("the simulator's traces earn every part, and more than with no reasoning", () => {
  const request = { stories: 30, seed: 5, preset: "classic", twins: false, traces: true };
  const rows = [...generateFamilies(request)].flat();
  expect(rows.length).toBeGreaterThan(100);
  for (const row of rows) {
    const { output } = row.calls[0];
    const own = score(output, "process", "rules", row);
    const bare = score(
      output.replace(/<think>.*<\/think>/s, "<think></think>"),
      "process",
      "rules",
      row,
    );
    expect(own.parts, output).toMatchObject({ format: 1, answer: 1, claims: 1 });
    // Not every true rule on nested beliefs leads as far as a place.
    const isNested = checkRow(row).order > 1;
    expect(own.parts.rules, output).toBeGreaterThanOrEqual(isNested ? 0.5 : 1);
    expect(own.reward, output).toBeGreaterThan(bare.reward);
  }
});

test("any text gets a reward from 0 to 1", () => {
  const piece = fc.oneof(fc.constantFrom(...reply().split(/(?=<)|\n/), ...TRIVIA), fc.string());
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    const { reward } = score(pieces.join("\n"));
    expect(reward).toBeGreaterThanOrEqual(0);
    expect(reward).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
