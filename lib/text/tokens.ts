import { matchFrom } from "./patterns.ts";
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

// The Chinese words that shape an answer are read as their English counterparts.
const CHINESE_WORDS = new Map(
  Object.entries({
    because: "因为 由于",
    although: "虽然 尽管",
    but: "但是 但 而是",
    so: "所以 因此",
    or: "或者 或",
    and: "和",
    not: "不 没有 没",
    thinks: "认为 以为 觉得 相信",
    look: "寻找 找",
    actually: "实际上 其实",
    from: "从",
  }).flatMap(([english, words]) => words.split(" ").map((word) => [word, english] as const)),
);
const CHINESE_WORD = String.raw`${[...CHINESE_WORDS.keys()].join("|")}|\p{sc=Han}`;

const NUMBER = String.raw`(?:(?<!\S)-)?\d{1,20}(?:[.:]\d{1,20}|(?:,\d{3}){1,6})?`;
const LETTER = String.raw`[^\P{L}\p{sc=Han}]`;
const LONGEST_WORD = 60;
const WORD = String.raw`${LETTER}(?:${LETTER}|[\p{M}\d]){0,${LONGEST_WORD}}(?:['’][a-zA-Z]{1,2}\b)?`;
const PAUSE = String.raw`[,;:.!?()[\]\n—–/|，；：。！？、（）]|(?<= )-(?= )`;
const JSON_ESCAPE = String.raw`\\[nrt](?!ext)`;
const TOKEN = new RegExp(`(${PAUSE})|${JSON_ESCAPE}|(${NUMBER}|${CHINESE_WORD}|${WORD})`, "gu");

/** Words, whatever their case and whatever joins them. Most Chinese characters are one each. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let pause = "";
  let at = 0;
  while (at < text.length) {
    let start = text.charCodeAt(at) === SPACE ? at + 1 : at;
    at = plainWordEnd(text, start);
    if (at === start) {
      const match = matchFrom(TOKEN, text, start);
      if (!match) break;
      start = match.index;
      at = start + match[0].length;
      pause ||= match[1] ?? "";
      if (match[2] === undefined) continue;
    }
    tokens.push({ word: normalWord(text.slice(start, at)), pause, start, end: at });
    pause = "";
  }
  return tokens;
}

const SPACE = 0x20;
const AFTER_PLAIN_WORD = new Set([..." ,._\n"].map((character) => character.charCodeAt(0)));

function isAsciiLetter(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a);
}

/** The end of a word of ASCII letters, or `start`. Most words are such, and skip the slow pattern. */
function plainWordEnd(text: string, start: number): number {
  let end = start;
  while (end - start < LONGEST_WORD && isAsciiLetter(text.charCodeAt(end))) end++;
  return AFTER_PLAIN_WORD.has(text.charCodeAt(end)) ? end : start;
}

// Texts repeat a few words many times over.
const MOST_REMEMBERED = 10_000;
/** V8 keeps a longer slice as a view of its text, which may be megabytes long. */
const LONGEST_REMEMBERED = 12;
const normalWords = new Map<string, string>();

function normalWord(written: string): string {
  if (written.length > LONGEST_REMEMBERED) return normalise(written);
  let word = normalWords.get(written);
  if (word === undefined) {
    if (normalWords.size >= MOST_REMEMBERED) normalWords.clear();
    word = normalise(written);
    normalWords.set(written, word);
  }
  return word;
}

function normalise(written: string): string {
  const word = written.toLowerCase();
  const known = NUMBER_WORDS.get(word) ?? CHINESE_WORDS.get(word);
  if (known) return known;
  if (word === "cannot" || word.endsWith("n't") || word.endsWith("n’t")) return "not";
  return word.replace(/['’].*|,|\.0{1,20}$/g, "");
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
