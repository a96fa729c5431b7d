import { frequencies } from "#lib/lists/grouping.ts";
import { type Phrase, type PhraseTable, phraseTable } from "#lib/text/phrases.ts";
import { tokenize } from "#lib/text/tokens.ts";
import type { Cast } from "./events.ts";
import { oncePer } from "./once-per.ts";

export type NameSense =
  | { kind: "people"; names: string[] }
  | { kind: "object" | "container" | "room" | "topic"; name: string };

export type NameTable = PhraseTable<NameSense>;

export function wordsOf(name: string): string[] {
  return tokenize(name).map((token) => token.word);
}

function otherNumber(words: string[]): string[] {
  const last = words.at(-1) ?? "";
  return [...words.slice(0, -1), last.endsWith("s") ? last.slice(0, -1) : `${last}s`];
}

function nameTable(cast: Cast): NameTable {
  const named = (
    kind: "object" | "container" | "room" | "topic",
    names: string[],
  ): Phrase<NameSense>[] => names.map((name) => ({ words: wordsOf(name), sense: { kind, name } }));
  const people = cast.people.map(
    (name): Phrase<NameSense> => ({
      words: wordsOf(name),
      sense: { kind: "people", names: [name] },
    }),
  );
  const things = [
    ...named("container", cast.containers),
    ...named("object", cast.objects),
    ...named("room", cast.rooms),
  ];
  const short = [
    ...people.map(({ words, sense }) => ({ words: words.slice(0, 1), sense })),
    ...things.flatMap(({ words, sense }) => [
      { words: otherNumber(words), sense },
      ...words.slice(1).map((_, at) => ({ words: words.slice(at + 1), sense })),
    ]),
  ];
  const uses = frequencies(short.map(({ words }) => words.join()));
  const unique = short.filter(({ words }) => uses.get(words.join()) === 1 && words[0] !== "room");
  return phraseTable([...people, ...things, ...named("topic", cast.topics), ...unique]);
}

/** The story's names, and each shorter form ("box" for "tin box") that fits only one of them. */
export const namesOf = oncePer(nameTable);
