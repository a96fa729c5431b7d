import type { Range } from "#lib/text/range.ts";
import { tokenize } from "#lib/text/tokens.ts";
import { shorten } from "#lib/text/wording.ts";
import { FUNCTION_WORDS } from "../lexicon.ts";
import { countWords } from "../words.ts";
import { candidateOf, forceOf, type Said } from "./passage.ts";
import { Force, type Reading } from "./reading.ts";
import { statedAnswer } from "./statement.ts";

export type Answer = Range & {
  kind: Reading["kind"];
  /** The candidate's own spelling, or else what was said. */
  text: string;
  /** False where the sentence is reasoning too, and so stays a step. */
  isOnlyAnswer: boolean;
};

const LONGEST_SHOWN = 200;
const SHORT_ANSWER_WORDS = 6;
export const ENDS_SENTENCE = /[.!。！|]\W{0,4}$/;
const OFFERS_ANOTHER =
  /^\W{0,4}(?:or|maybe|perhaps|possibly|alternatively)\b|\b(?:could|might|may) also\b/i;
export const GIVES_REASON =
  /\b(?:because|since|as|although|so|where|after|before|but)\b|因为|所以/i;
const WRAPPING = /^[\s"'“*`{[$]{1,8}|[\s"'”*`}\]$.。,]{1,8}$/g;

export function answerOf(said: Said, isOnlyAnswer: boolean): Answer {
  return {
    start: said.start,
    end: said.end,
    kind: said.reading?.kind ?? "other",
    text: candidateOf(said) ?? shown(statedAnswer(said.text) || said.text),
    isOnlyAnswer,
  };
}

/** Several bare answers in a row, or "Or maybe ..." after one, hedge as a single sentence would. */
export function hedgedAcross(passage: Said[], best: Said): Answer | null {
  const rivals = passage.filter((said) => {
    if (!said.reading || candidateOf(said) === candidateOf(best)) return false;
    const isListed = forceOf(said) === Force.bare && forceOf(best) === Force.bare;
    return (
      (isListed && said.reading.kind !== "negated") ||
      (said.start > best.start && OFFERS_ANOTHER.test(said.text))
    );
  });
  if (rivals.length === 0) return null;
  const all = passage.filter((said) => said === best || rivals.includes(said));
  return {
    start: all[0]?.start ?? best.start,
    end: all.at(-1)?.end ?? best.end,
    kind: "hedged",
    text: shown(all.map((said) => said.text).join(" ")),
    isOnlyAnswer: all.every((said) => forceOf(said) === Force.bare),
  };
}

export function isUnfinished(said: Said): boolean {
  if (ENDS_SENTENCE.test(said.text) || forceOf(said) >= Force.bare) return false;
  const lastWord = tokenize(said.text.slice(-30)).at(-1)?.word ?? "";
  return (
    /[:,]$/.test(said.text) ||
    (!said.reading && FUNCTION_WORDS.has(lastWord) && countWords(said.text) > 1)
  );
}

export function isShort(said: Said): boolean {
  return countWords(said.text) <= SHORT_ANSWER_WORDS;
}

/** Whether a sentence gives the answer and no reasoning. */
export function isAnswerAlone(said: Said): boolean {
  if (forceOf(said) === Force.bare) return isShort(said);
  const isStated = forceOf(said) === Force.stated || statedAnswer(said.text) !== null;
  const isBrief = countWords(said.text) <= 2 * SHORT_ANSWER_WORDS;
  return isStated && isBrief && !GIVES_REASON.test(said.text.replace(/^so\b/i, ""));
}

function shown(text: string): string {
  return shorten(text.replace(WRAPPING, ""), LONGEST_SHOWN);
}
