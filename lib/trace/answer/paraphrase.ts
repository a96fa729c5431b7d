import { tokenize } from "#lib/text/tokens.ts";
import { readClauses, type Word } from "./clauses.ts";
import { assertedWords, type Feature, featuresOf } from "./features.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { isNounPhrase } from "./references.ts";

// The share of a candidate's telling words, or of the answer's own words, that must agree.
const ENOUGH = 0.5;
const ENOUGH_WITHOUT_RIVALS = 0.75;

/** Matches a sentence to a sentence-long candidate by the words that tell it from the others. */
export function readParaphrase(words: Word[], question: Question): Reading | null {
  const phrases = question.candidates.filter((one) => question.options || !isNounPhrase(one));
  if (phrases.every(isNounPhrase)) return null;
  const asserted = withoutContrast(assertedWords(words), question);
  const said = keysOf(featuresOf(asserted));
  const worded = phrases.map(({ text }) =>
    keysOf(featuresOf(readClauses(text, tokenize(text), []))),
  );
  const scores = worded.map((own, index) => {
    const others = worded.filter((_, position) => position !== index);
    const telling = [...own].filter((key) => !others.some((other) => other.has(key)));
    const hits = telling.filter((key) => said.has(key)).length;
    const explained = [...said].filter((key) => own.has(key)).length / said.size;
    const share = hits / telling.length;
    const isEnough =
      others.length > 0 ? Math.max(share, explained) >= ENOUGH : share >= ENOUGH_WITHOUT_RIVALS;
    return { candidate: phrases[index]?.text ?? "", hits, share, isEnough };
  });
  const [best, second] = scores.filter(({ hits }) => hits > 0).sort((a, b) => b.share - a.share);
  if (!best?.isEnough) return null;
  const force = best.share >= ENOUGH ? Force.fitting : Force.neutral;
  const offersBoth = asserted.some(({ word }) => word === "or") && !/\bor\b/.test(best.candidate);
  if (offersBoth || (second && second.share > best.share * ENOUGH_WITHOUT_RIVALS)) {
    return { kind: "hedged", force };
  }
  return { kind: "named", candidate: best.candidate, force };
}

/** Leaves out "but it is really empty" where the question is about a belief. */
function withoutContrast(words: Word[], question: Question): Word[] {
  const hasBelief = words.some(({ clause }) => clause.topic === "belief");
  if (question.topic !== "belief" || !hasBelief) return words;
  return words.filter(({ clause }) => clause.topic === "belief");
}

function keysOf(features: Feature[]): Set<string> {
  return new Set(features.map(({ stem, negated }) => (negated ? `not ${stem}` : stem)));
}
