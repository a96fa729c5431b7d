import { wordSet } from "#lib/text/tokens.ts";
import { AUXILIARIES, PRONOUNS } from "../lexicon.ts";
import { isAboutAnother, readClauses, type Word } from "./clauses.ts";
import { assertedWords, featuresOf } from "./features.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";

const YES = wordSet("yes yeah yep true correct affirmative");
const NO = wordSet("no nope false incorrect");
const AFTER_A_VERDICT = wordSet("or and because since as the");
const YES_IDIOM =
  /^(?:I (?:think|believe) so|of course|certainly|是的?|对|会|知道)(?:[，。！,.!]|$)/i;
const NO_IDIOM =
  /^(?:I do(?: not|n['’]t) (?:think|believe) so|of course not|否|不[是对会]?|没有|不知道)(?:[，。！,.!]|$)/i;

/** Reads yes or no: the word itself, or else a sentence that affirms or denies the question. */
export function readPolar(text: string, words: Word[], question: Question): Reading | null {
  if (!question.polar) return null;
  const { yes, no } = question.polar;
  const named = (isYes: boolean, force: number): Reading => ({
    kind: "named",
    candidate: isYes ? yes : no,
    force,
  });
  if (NO_IDIOM.test(text)) return named(false, Force.bare);
  if (YES_IDIOM.test(text)) return named(true, Force.bare);
  const verdicts = words.flatMap((_, at) => verdictAt(words, at, question) ?? []);
  if (new Set(verdicts).size > 1) return { kind: "hedged", force: Force.bare };
  if (verdicts[0] !== undefined) return named(verdicts[0], Force.bare);
  const affirms = affirmation(words, question);
  return affirms === null ? null : named(affirms, Force.fitting);
}

/** "No" counts where it stands alone, and not in "no idea" or "a false belief". */
function verdictAt(words: Word[], at: number, question: Question): boolean | null {
  const [previous, word, next] = [words[at - 1], words[at], words[at + 1]];
  if (!word || word.clause.role === "aside" || !(YES.has(word.word) || NO.has(word.word)))
    return null;
  const goesOn = next && !next.pause;
  const startsSentence = (following: string): boolean =>
    PRONOUNS.has(following) || question.names.includes(following) || AFTER_A_VERDICT.has(following);
  if (goesOn && word.word !== "yes" && !startsSentence(next.word)) return null;
  // "The label is false" is about the label.
  const isAboutSomething =
    previous?.word === "is" &&
    !word.pause &&
    !/^(?:yes|no)$/.test(word.word) &&
    !["it", "that", "this", "statement", "answer", "claim"].includes(words[at - 2]?.word ?? "");
  if (isAboutSomething) return null;
  const isNegated = previous?.word === "not" && !word.pause;
  return YES.has(word.word) !== isNegated;
}

function affirmation(words: Word[], question: Question): boolean | null {
  const askedWords = readClauses("", question.tokens, []);
  const asked = featuresOf(askedWords).filter(({ stem }) => !isNamed(stem, question));
  const asserted = assertedWords(words);
  const clauses = [...new Set(asserted.map((word) => word.clause))];
  for (const clause of clauses) {
    if (isAboutAnother(clause, question)) continue;
    const own = asserted.filter((word) => word.clause === clause);
    const said = featuresOf(own).filter(({ stem }) => !isNamed(stem, question));
    const isDenial = own.some(({ word, negated }) => negated || word === "unaware");
    const hasVerb = own.some(({ word }) => AUXILIARIES.has(word) || word === "not");
    if (said.length === 0 && hasVerb && !/^(?:maybe|perhaps|it)$/.test(own[0]?.word ?? ""))
      return !isDenial;
    const shared = said.filter(({ stem }) => asked.some((feature) => feature.stem === stem));
    const missing = asked.filter(({ stem }) => !said.some((feature) => feature.stem === stem));
    const verb = asked.find(({ stem }) => stem === "think" || stem === "know");
    if (shared.length === 0 || (verb && missing.includes(verb))) continue;
    const isSame = missing.length === 0 || shared.length === said.length;
    if (isSame) return isDenial === askedWords.some((word) => word.negated);
    // "He thinks that it is pink" denies "Does he think that it is white?".
    if (isDenial || shared.length * 2 >= asked.length) return false;
  }
  return null;
}

function isNamed(stem: string, question: Question): boolean {
  return question.names.some((name) => name.startsWith(stem));
}
