import type { Verdict } from "#lib/schema/record.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { capitalise } from "#lib/text/wording.ts";
import type { CheckedSentence } from "../claims/check-steps.ts";

export interface Ruling {
  verdict: Verdict;
  reason: string;
}

export interface Reasoning {
  world: World;
  question: StoryQuestion;
  steps: CheckedSentence[];
  rules: CheckedSentence[];
  /** Both are `null` where the trace gives no answer. */
  answer: string | null;
  isAnswerRight: boolean | null;
  stepName: (index: number) => string;
}

export function ruling(verdict: Verdict, reason: string): Ruling {
  return { verdict, reason: `${capitalise(reason)}.` };
}
