import { expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { PICNIC } from "#lib/testing/prose-rows.ts";
import { checkRow } from "../check-row.ts";

function outcomeOf(answer: string, output: string, question = "What is it?") {
  const about = { choices: null, model: null, strategy: null, sourceId: null, metadata: {} };
  return checkRow({ story: PICNIC, question, answer, calls: [callOf(output)], ...about }).outcome;
}

test.each([
  ["right", "<answer>Ilse and Ravi</answer>"],
  ["right", "Ravi and Ilse know it, but Mina does not."],
  ["right", "<think>Mina left.</think>\n[Ravi, Ilse]"],
  ["right", "Ravi, Ilse (not Mina)"],
  ["right", "- Ravi\n- Ilse\nMina was not there"],
  ["right", "Ravi and Ilse, since they had not left. Mina joined later."],
  ["wrong", "<answer>Ravi</answer>"],
  ["wrong", "<answer>Mina, Ravi, Ilse</answer>"],
  ["no-answer", "<think>Ravi and Ilse were"],
])("a list of people is %s: %s", (outcome, output) => {
  expect(outcomeOf("Ravi, Ilse", output, "List all the characters who know it.")).toBe(outcome);
});

test.each([
  ["right", "<answer>4-2-1</answer>"],
  ["right", "At first 1-2-3, but my guess is 4, 2, 1."],
  ["right", "421"],
  ["wrong", "<answer>4-1-2</answer>"],
  ["no-answer", "<answer>4-2-1-3</answer>"],
])("a code is %s: %s", (outcome, output) => {
  expect(outcomeOf("4-2-1", output)).toBe(outcome);
});

test.each([
  ["right", "<answer>Owl, jam, ice cream</answer>"],
  ["right", "<answer>1. owl 2. jam 3. ice cream</answer>"],
  ["wrong", "<answer>jam, owl, ice cream</answer>"],
  ["no-answer", "<answer>owl, jam</answer>"],
])("numbered words are %s: %s", (outcome, output) => {
  expect(outcomeOf("1: owl, 2: jam, 3: ice cream", output)).toBe(outcome);
});
