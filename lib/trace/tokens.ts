import type { Range } from "./range.ts";

export type Token = Range & {
  /** Lower case, with "n't" as "not" and small numbers as digits. */
  word: string;
  /** The punctuation between the previous word and this one, if it parts clauses. */
  pause: string;
};

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const ARTICLES = wordSet("the a an his her their its my");

const NUMBER_WORDS = new Map(
  [
    ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen
      fourteen fifteen sixteen seventeen eighteen nineteen twenty`),
  ].map((word, value) => [word, String(value)]),
);

const NUMBER = String.raw`\d{1,20}(?:[.:]\d{1,20}|(?:,\d{3}){1,6})?`;
const LETTER = String.raw`[^\P{L}\p{sc=Han}]`;
const WORD = String.raw`${LETTER}(?:${LETTER}|[\p{M}\d]){0,60}(?:['’][a-zA-Z]{1,2}\b)?`;
const PAUSE = String.raw`[,;:.!?()[\]\n—–/|，；：。！？、（）]|(?<= )-(?= )`;
const JSON_ESCAPE = String.raw`\\[nrt](?!ext)`;
const TOKEN = new RegExp(
  String.raw`(${PAUSE})|${JSON_ESCAPE}|(${NUMBER}|\p{sc=Han}|${WORD})`,
  "gu",
);

/** Words, whatever their case and whatever joins them. Each Chinese character is one. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let pause = "";
  for (const match of text.matchAll(TOKEN)) {
    const written = match[2];
    if (written === undefined) {
      pause ||= match[1] ?? "";
      continue;
    }
    const start = match.index;
    tokens.push({ word: normalWord(written), pause, start, end: start + written.length });
    pause = "";
  }
  return tokens;
}

function normalWord(written: string): string {
  const word = written.toLowerCase();
  if (word === "cannot" || word.endsWith("n't") || word.endsWith("n’t")) return "not";
  return NUMBER_WORDS.get(word) ?? word.replace(/['’].*|,|\.0{1,20}$/g, "");
}

/** A phrase's words, less its articles unless it has no others. */
export function phraseTokens(phrase: string): Token[] {
  const tokens = tokenize(phrase);
  const kept = tokens.filter((token) => !ARTICLES.has(token.word));
  return kept.length > 0 ? kept : tokens;
}

/** Equal for "green_basket" and "the Green Basket.". */
export function phraseKey(phrase: string): string {
  const words = phraseTokens(phrase).map((token) => token.word);
  return words.join(" ") || phrase.trim();
}
