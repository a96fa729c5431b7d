import type { Metadata } from "#lib/schema/item.ts";
import { FALSE_BELIEF, TRUE_BELIEF } from "./common/rows.ts";

/** A tag is one of these names, which for a belief goes on as in `first_order_0_no_tom`. */
const QUESTION_KINDS = [
  { name: "second_order", order: 2, wording: /\bthinks?\b/ },
  { name: "first_order", order: 1, wording: /\blook for\b/ },
  { name: "memory", order: 0, wording: /\bat the beginning\b/ },
  { name: "reality", order: 0, wording: /\breally\b/ },
];

/** The start of the tag that a question worded so would have. */
export function kindOfQuestion(question: string): string | null {
  return QUESTION_KINDS.find(({ wording }) => wording.test(question))?.name ?? null;
}

export function tomiSlices(questionType: string | null, storyType?: string): Metadata {
  return {
    question_type: questionType,
    question_order: QUESTION_KINDS.find(({ name }) => questionType?.startsWith(name))?.order,
    belief: beliefOf(questionType ?? ""),
    story_type: storyType,
  };
}

/** ToMi says `tom` of a question whose answer differs from the truth. */
function beliefOf(questionType: string): string | null {
  if (questionType.endsWith("_no_tom")) return TRUE_BELIEF;
  return questionType.endsWith("_tom") ? FALSE_BELIEF : null;
}
