import { expect, it } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { checkRow } from "../check-row.ts";

const MOVED =
  "Ann and Bo are in the kitchen. Ann puts the key in the box. Ann leaves. Bo moves the key to the jar.";
const TIN =
  'Ann and Bo are in the den. There is a tin labelled "biscuits". The tin really contains pencils. Ann leaves. Bo looks inside the tin.';

function check(
  story: string,
  question: string,
  reasoning: string,
  answer: string,
): ReturnType<typeof checkRow> {
  const calls = [callOf(`<think>${reasoning}</think><answer>${answer}</answer>`)];
  return checkRow({
    story,
    question,
    answer: null,
    choices: null,
    calls,
    model: null,
    strategy: null,
    sourceId: null,
    metadata: {},
  });
}

it.each([
  [
    MOVED,
    "Did Ann see Bo move the key to the jar?",
    "Ann left before Bo moved the key.",
    "no",
    "genuine",
  ],
  [
    MOVED,
    "Did Bo see Ann put the key in the box?",
    "They were together at the time.",
    "yes",
    "unchecked",
  ],
  [
    MOVED,
    "Will Ann look in the box?",
    "Ann did not see Bo move the key. She thinks it is in the box.",
    "yes",
    "genuine",
  ],
  [
    MOVED,
    "Will Ann look in the box?",
    "Ann did not see Bo move the key. She thinks it is in the box.",
    "no",
    "gap",
  ],
  [MOVED, "Does Ann know where the key is?", "Nobody gave her the news.", "no", "unchecked"],
  [
    TIN,
    "What does Ann think is in the tin?",
    "Ann never saw the pencils in the tin. The label says biscuits. She thinks the tin contains biscuits.",
    "biscuits",
    "genuine",
  ],
])(
  "case %# gets its verdict, with no step called false",
  (story, question, reasoning, answer, verdict) => {
    expect(check(story, question, reasoning, answer)).toMatchObject({ verdict, firstError: null });
  },
);

it.each([
  "The tin is labelled biscuits, but it contains pencils. Ann has not looked inside. So Ann believes there are biscuits in the tin.",
  "According to the label, the biscuits are in the tin. Ann sees the tin. Ann does not know that the pencils are in the tin.",
  "Ann saw the label. Bo looked in the tin and saw pencils. Ann did not see that. Ann does not think the pencils are in the tin.",
  "Ann was in the den when the tin was there, but she could not see the pencils. She will expect biscuits.",
])("does not accuse sound reasoning on contents: %s", (reasoning) => {
  const { verdict, firstError } = check(
    TIN,
    "What does Ann think is in the tin?",
    reasoning,
    "biscuits",
  );
  expect(["genuine", "unchecked"]).toContain(verdict);
  expect(firstError).toBeNull();
});
