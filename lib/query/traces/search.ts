import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { searches } from "./conditions.ts";

/** Words that must stand side by side. Outside quotes, the last may be the start of a word. */
export interface SearchTerm {
  words: string[];
  isPrefix: boolean;
}

export interface Hit {
  start: number;
  end: number;
}

const MAX_TERMS = 32;
const QUOTED_OR_BARE = /["“]([^"“”]*)["”]|[^\s"“”]+/g;
// Chinese has no spaces, so each character counts as a word and a query as a phrase.
const HAN = /\p{Script=Han}/gu;
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}]){1,200}/gu;
const LATIN_ACCENT = /[\u0300-\u036f]/g;
// Inside a JSON string a line break is written "\n", whose "n" would stick to the next word.
const ESCAPED_BREAK = /\\n/g;

function fold(word: string): string {
  return word.normalize("NFD").replace(LATIN_ACCENT, "").normalize("NFC").toLowerCase();
}

function wordsIn(text: string): (Hit & { word: string })[] {
  return Array.from(text.replace(ESCAPED_BREAK, "  ").matchAll(WORD), (match) => ({
    word: fold(match[0]),
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** Punctuation is never syntax, but for quotes around a phrase. */
export function parseSearch(q: string): SearchTerm[] {
  return Array.from(q.matchAll(QUOTED_OR_BARE), ([bare, quoted]) => ({
    words: wordsIn(quoted ?? bare).map(({ word }) => word),
    isPrefix: quoted === undefined,
  }))
    .filter((term) => term.words.length > 0)
    .slice(0, MAX_TERMS);
}

/** Where any of the terms stands in the text, in order and without overlap. UTF-16 offsets. */
export function findHits(text: string, terms: SearchTerm[]): Hit[] {
  if (terms.length === 0) return [];
  const words = wordsIn(text);
  const hits: Hit[] = [];
  for (const [index, first] of words.entries()) {
    if (first.start < (hits.at(-1)?.end ?? 0)) continue;
    const term = terms.find(({ words: wanted, isPrefix }) =>
      wanted.every((word, offset) => {
        const found = words[index + offset]?.word;
        return isPrefix && offset === wanted.length - 1 ? found?.startsWith(word) : found === word;
      }),
    );
    const last = term && words[index + term.words.length - 1];
    if (last) hits.push({ start: first.start, end: last.end });
  }
  return hits;
}

/** The text of a trace that a search looks through. */
export function searchedText(trace: Item & { calls: Call[] }): string {
  return [trace.story, trace.question, ...trace.calls.map((call) => call.output)].join("\n");
}

/** Prepares text for an index that divides words at spaces and punctuation only. */
export function spacedForIndex(text: string): string {
  return text.replace(ESCAPED_BREAK, " ").replace(HAN, " $& ");
}

/** Much quicker than `matchesSearch`, and never false where that is true. */
export function mayMatchSearch(text: string, terms: SearchTerm[]): boolean {
  const folded = fold(text);
  return terms.every(({ words }) => words.every((word) => folded.includes(word)));
}

/** A query with no word in it, such as "?", finds nothing rather than everything. */
export function matchesSearch(text: string, q: string): boolean {
  if (!searches({ q })) return true;
  const terms = parseSearch(q);
  return terms.length > 0 && terms.every((term) => findHits(text, [term]).length > 0);
}
