import { groupBy } from "#lib/lists/grouping.ts";
import type { Token } from "./tokens.ts";

export interface Phrase<Sense> {
  words: string[];
  sense: Sense;
}

/** Phrases by their first word, the longest first. Of two alike, the earlier wins. */
export type PhraseTable<Sense> = ReadonlyMap<string, Phrase<Sense>[]>;

export function phraseTable<Sense>(phrases: Phrase<Sense>[]): PhraseTable<Sense> {
  const longestFirst = phrases.toSorted((a, b) => b.words.length - a.words.length);
  return groupBy(longestFirst, ({ words: [first = ""] }) => first);
}

// The forms of irregular verbs that the lists of `phrasesOf` often need.
export const GO = "go/goes/went/gone/going";
export const COME = "come/comes/came/coming";
export const SEE = "see/sees/saw/seen/seeing";

function regularForms(verb: string): string[] {
  const stem = verb.replace(/e$/, "");
  const third = /(?:s|sh|ch|x)$/.test(verb) ? `${verb}es` : `${verb}s`;
  return [verb, third, `${stem}ed`, `${stem}ing`];
}

function expand(entry: string): string[][] {
  let phrases: string[][] = [[]];
  for (const slot of entry.trim().split(/\s+/)) {
    const words = slot
      .split("/")
      .flatMap((word) => (word.endsWith("+") ? regularForms(word.slice(0, -1)) : [word]))
      // The tokenizer writes "one" as a digit.
      .map((word) => (word === "one" ? "1" : word));
    phrases = phrases.flatMap((phrase) => words.map((word) => [...phrase, word]));
  }
  return phrases;
}

/** Entries are parted by commas; "a/b" is either word, and "walk+" is every regular form of a verb. */
export function phrasesOf<Key extends string, Sense>(
  lists: Partial<Record<Key, string>>,
  senseOf: (key: Key) => Sense,
): Phrase<Sense>[] {
  return (Object.entries(lists) as [Key, string][]).flatMap(([key, list]) =>
    list
      .split(",")
      .flatMap(expand)
      .map((words) => ({ words, sense: senseOf(key) })),
  );
}

/** The longest phrase that starts at a token. Only a name may have punctuation within it. */
export function longestAt<Sense>(
  table: PhraseTable<Sense>,
  tokens: Token[],
  at: number,
  isName = false,
): Phrase<Sense> | undefined {
  const phrases = table.get((tokens[at] as Token).word);
  if (!phrases) return undefined;
  for (const phrase of phrases) {
    if (continues(phrase.words, tokens, at, isName)) return phrase;
  }
  return undefined;
}

function continues(words: string[], tokens: Token[], at: number, isName: boolean): boolean {
  for (let offset = 1; offset < words.length; offset++) {
    const token = tokens[at + offset];
    if (!token || token.word !== words[offset] || (token.pause && !isName)) return false;
  }
  return true;
}
