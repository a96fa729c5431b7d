import { phraseKey, type Token, tokenize } from "#lib/text/tokens.ts";
import { chooseReference } from "./choose.ts";
import { readClauses } from "./clauses.ts";
import { CORRECTS, PLACEHOLDER, REFUSES, STATES_ANSWER } from "./cues.ts";
import { readParaphrase } from "./paraphrase.ts";
import { readPolar } from "./polar.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { findReferences, type Reference } from "./references.ts";

const NUMBER = /^-?\d/;
const NOT_KNOWING_CHOICE = /\bno (?:guess|idea)\b|\bnot know$/;

/** What one sentence gives as the answer, if anything. */
export function readStatement(text: string, question: Question): Reading | null {
  const key = phraseKey(text);
  const exact = question.candidates.find((candidate) => candidate.key === key);
  const isLabelled = /^\W{0,3}A[.):] /.test(text) && question.options !== null;
  if (exact && !isLabelled) return { kind: "named", candidate: exact.text, force: Force.bare };
  if (PLACEHOLDER.test(text)) return null;

  const corrected = afterLast(CORRECTS, text);
  const correction = corrected && readPlainly(corrected, question);
  if (correction) return correction;

  const stated = statedAnswer(text);
  const reading = stated && !PLACEHOLDER.test(stated) && readPlainly(stated, question);
  if (reading) return { ...reading, force: Force.stated };
  return readPlainly(text, question);
}

/** What follows "the answer is". */
export function statedAnswer(text: string): string | null {
  return afterLast(STATES_ANSWER, text);
}

function afterLast(cue: RegExp, text: string): string | null {
  if (!cue.test(text)) return null;
  const match = [...text.matchAll(new RegExp(cue, "gi"))].at(-1);
  return match ? text.slice(match.index + match[0].length).trim() : null;
}

function readPlainly(text: string, question: Question): Reading | null {
  const tokens = tokenize(text);
  const references = [...findReferences(text, tokens, question), ...otherNumbers(tokens, question)]
    .filter((reference) => !isPolarWord(tokens, reference, question))
    .sort((a, b) => a.first - b.first);
  const words = readClauses(text, tokens, references);
  const chosen = chooseReference(words, references, question);
  if (chosen?.kind === "named" && (!question.polar || question.options)) return chosen;
  const polar = readPolar(text, words, question);
  if (polar?.force === Force.bare) return polar;
  const reason = words.find(
    ({ clause }, at) => at > 0 && clause.role === "aside" && words[0]?.clause !== clause,
  );
  if (REFUSES.test(polar ? text.slice(0, reason?.start) : text)) return refusal(question);
  if (question.polar) return polar ?? (chosen?.kind === "hedged" ? chosen : null);
  if (chosen?.kind === "hedged") return chosen;
  return readParaphrase(readClauses(text, tokens, []), question) ?? chosen;
}

/** "No" is too common a word to count wherever it appears, so `readPolar` judges it. */
function isPolarWord(tokens: Token[], reference: Reference, question: Question): boolean {
  const { polar } = question;
  const isLetter = /^[a-z]$/.test(tokens[reference.first]?.word ?? "");
  return !isLetter && (reference.candidate === polar?.yes || reference.candidate === polar?.no);
}

/** Where the answer is a number, any other number is a rival answer. */
function otherNumbers(tokens: Token[], question: Question): Reference[] {
  const keys = question.candidates.map((candidate) => candidate.key);
  if (!keys.some((key) => NUMBER.test(key) && !key.includes(" "))) return [];
  return tokens.flatMap(({ word }, at) =>
    NUMBER.test(word) && !keys.includes(word) ? [{ first: at, last: at, candidate: word }] : [],
  );
}

function refusal(question: Question): Reading {
  const option = question.candidates.find(
    ({ text, key }) => REFUSES.test(text) || NOT_KNOWING_CHOICE.test(key),
  );
  return option
    ? { kind: "named", candidate: option.text, force: Force.neutral }
    : { kind: "refusal", force: Force.neutral };
}
