import { ARTICLES, phraseTokens, type Token, tokenize, wordSet } from "#lib/text/tokens.ts";
import type { Cast } from "../events.ts";
import { oncePer } from "../once-per.ts";
import { isRoleNoun } from "../read/grammar/nouns.ts";

/** A word of a question, or a whole name from the story. */
export interface Term {
  /** "PERSON" or "THING" for a name. */
  word: string;
  name: string | null;
  /** The "Maxi" of "Maxi's mother" or "Maxi's ball". */
  owner?: string;
}

type Name = Term & { words: string[] };

/** Words that carry tense or emphasis, and change nothing about what is asked. */
const FILLERS = wordSet(`do does did will would is are was were be been going go goes to and that
  located kept hidden really actually truly currently right now still most likely probably then in`);

const namesByCast = oncePer(listNames);

/** The words of a text without articles and owners, with the story's names found. */
export function readTerms(text: string, cast: Cast): Term[] {
  const names = namesByCast(cast);
  const isCapital = (token: Token): boolean => /\p{Lu}/u.test(text.charAt(token.start));
  const tokens = tokenize(text).filter(
    (token) =>
      !ARTICLES.has(token.word) || cast.people.includes(text.slice(token.start, token.end)),
  );
  const terms: Term[] = [];
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    const isVerb = token.word === "will" && !isCapital(token);
    const name = names.find(({ words }) =>
      words.every((word, offset) => tokens[index + offset]?.word === word),
    );
    const term = name && !isVerb ? name : { word: token.word, name: null, words: [token.word] };
    const previous = tokens[index - 1];
    const isOwned = previous && /['’]s$/.test(text.slice(previous.start, previous.end));
    const canBeOwned = term.word === "THING" || (term.name !== null && isRoleNoun(term.name));
    const hasOwner = canBeOwned && isOwned && terms.at(-1)?.word === "PERSON";
    const owner = hasOwner ? terms.pop()?.name : null;
    terms.push({ word: term.word, name: term.name, ...(owner && { owner }) });
    index += term.words.length;
  }
  return terms;
}

export function withoutFillers(terms: Term[]): Term[] {
  return terms.filter(({ word }) => !FILLERS.has(word));
}

/** Longest first. A thing also goes by its last word or its plural, if nothing else does. */
function listNames(cast: Cast): Name[] {
  const named = (word: string, name: string): Name => ({
    word,
    name,
    words: phraseTokens(name).map((token) => token.word),
  });
  const people = cast.people.map((name) => named("PERSON", name));
  const things = [...new Set([...cast.objects, ...cast.containers, ...cast.rooms])].map((name) =>
    named("THING", name),
  );
  const byLastWord = new Map<string, Name | null>();
  for (const thing of things) {
    const last = thing.words.at(-1) ?? "";
    byLastWord.set(last, byLastWord.has(last) ? null : { ...thing, words: [last] });
  }
  const shortened = [...byLastWord.values()].filter((name) => name !== null);
  const plurals = things
    .filter(({ name }) => cast.objects.includes(name ?? ""))
    .map((thing) => ({ ...thing, words: `${thing.words.join(" ")}s`.split(" ") }));
  return [...people, ...things, ...shortened, ...plurals]
    .filter(({ words }) => words.length > 0)
    .sort((one, other) => other.words.length - one.words.length);
}
