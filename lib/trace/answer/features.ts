import { wordSet } from "#lib/text/tokens.ts";
import { FUNCTION_WORDS, stem } from "../lexicon.ts";
import type { Word } from "./clauses.ts";
import { THINKING } from "./cues.ts";

const KNOWING = wordSet(
  "idea clue knowledge know knows knew known aware realize realizes realise realises",
);
const NOT_KNOWING = wordSet("unaware ignorant oblivious");

/** A content word, with its synonyms merged and the negation over it counted. */
export type Feature = { stem: string; negated: boolean };

export function featuresOf(words: Word[]): Feature[] {
  return words.flatMap(({ word, negated }) => {
    if (NOT_KNOWING.has(word)) return [{ stem: "know", negated: !negated }];
    if (KNOWING.has(word)) return [{ stem: "know", negated }];
    if (FUNCTION_WORDS.has(word)) return [];
    return [{ stem: THINKING.has(stem(word)) ? "think" : stem(word), negated }];
  });
}

/** The words that a sentence asserts, without its reasons and concessions. */
export function assertedWords(words: Word[]): Word[] {
  return words.filter(({ clause }) => clause.role !== "aside");
}
