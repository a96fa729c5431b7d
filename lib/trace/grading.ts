import type { CheckedRecord, Outcome } from "#lib/schema/record.ts";
import type { Answer } from "./answer/answer.ts";
import { isGold, isGradable } from "./answer/grade.ts";
import type { Question } from "./answer/question.ts";
import type { PreparedItem } from "./prepare-item.ts";

export type Grading = Pick<
  CheckedRecord,
  | "goldContradicted"
  | "shortcutsRight"
  | "shortcutsFollowed"
  | "outcome"
  | "correct"
  | "correctByDerived"
  | "gradedAgainst"
>;

function outcomeOf(answer: Answer | null, truth: string | null, question: Question): Outcome {
  if (truth === null || !isGradable(answer, truth, question)) return "ungraded";
  if (!answer) return "no-answer";
  return isGold(answer, truth, question) ? "right" : "wrong";
}

/**
 * Holds gold, the derived answer, the shortcuts and the model's answer against each other. The
 * answer is `undefined` where there is no output, and `null` where the output holds none.
 */
export function grade(
  { gold, truth, analysis, question, isSame }: PreparedItem,
  answer: Answer | null | undefined,
): Grading {
  const derived = analysis.answer;
  const shortcutsThatGive = (text: string): string[] =>
    Object.keys(analysis.shortcuts).filter((name) => {
      const given = analysis.shortcuts[name] ?? null;
      return given !== null && isSame(given, text);
    });
  const isKnown = truth !== null && isGradable(null, truth, question);
  const ofItem = {
    goldContradicted: gold !== null && derived !== null && isKnown ? !isSame(gold, derived) : null,
    shortcutsRight: isKnown ? shortcutsThatGive(truth) : null,
  };
  if (answer === undefined) {
    const none = { outcome: null, correct: null, correctByDerived: null, gradedAgainst: null };
    return { ...ofItem, shortcutsFollowed: null, ...none };
  }

  const outcome = outcomeOf(answer, truth, question);
  const isGraded = outcome !== "ungraded";
  const correct = isGraded ? outcome === "right" : null;
  const source = gold === null ? "derived" : "gold";
  // A hedged or negated answer names a place without giving it.
  const named = answer?.kind === "named" ? answer.text : null;
  const byDerived = (text: string): boolean => {
    const isGradedAlike = correct !== null && ofItem.goldContradicted !== true;
    return isGradedAlike ? correct : named !== null && isSame(named, text);
  };
  return {
    ...ofItem,
    shortcutsFollowed: named === null ? [] : shortcutsThatGive(named),
    outcome,
    correct,
    correctByDerived: derived === null ? null : byDerived(derived),
    gradedAgainst: isGraded ? source : null,
  };
}
