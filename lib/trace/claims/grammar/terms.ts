import { type NameTable, wordsOf } from "#lib/story/cast-names.ts";
import { longestAt, type Phrase } from "#lib/text/phrases.ts";
import type { Range } from "#lib/text/range.ts";
import { type Token, tokenize, wordSet } from "#lib/text/tokens.ts";
import { inOneShape, type Sense } from "./senses.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** A word or a phrase with its sense. `word` is its first word. */
export interface Term extends Range {
  sense: Sense;
  word: string;
  pause: string;
  possessive: boolean;
}

const UNKNOWN = inOneShape({ kind: "unknown" });
const FILLER = inOneShape({ kind: "filler" });
const BE = inOneShape({ kind: "verb", verb: "be", negative: false });
const MODAL = inOneShape({ kind: "modal" });

/** A name that is also a common word ("Will", "the watch") needs a capital or an article. */
function phraseAt(
  text: string,
  tokens: Token[],
  at: number,
  names: NameTable,
): Phrase<Sense> | undefined {
  const name = longestAt(names, tokens, at, true);
  const common = longestAt(VOCABULARY, tokens, at);
  if (!name || !common) return name ?? common;
  if (name.words.length !== common.words.length) {
    return name.words.length > common.words.length ? name : common;
  }
  const isMarked =
    name.sense.kind === "people"
      ? /\p{Lu}/u.test(text.charAt(tokens[at]?.start ?? 0))
      : /^(?:the|an?|his|her|their)$/.test(tokens[at - 1]?.word ?? "");
  return isMarked || name.words.length > 1 ? name : common;
}

const COLOURS = wordSet("red green blue yellow black white brown orange purple pink grey gray");

/** "The green box", in a story whose only box is red, is a container that the story lacks. */
function lookalikeAt(
  text: string,
  tokens: Token[],
  at: number,
  names: NameTable,
): Phrase<Sense> | undefined {
  const { word: colour, start } = tokens[at] as Token;
  const next = tokens[at + 1];
  if (!COLOURS.has(colour) || !next || next.pause) return undefined;
  const short = longestAt(names, tokens, at + 1, true);
  const real = short?.sense.kind === "container" ? wordsOf(short.sense.name) : [];
  const isOtherColour = real.some((word) => COLOURS.has(word)) && !real.includes(colour);
  const isCodeName = !short && text.charAt(next.start - 1) === "_";
  if (!isOtherColour && !isCodeName) return undefined;
  const words = [colour, ...(short?.words ?? [next.word])];
  const name = text.slice(start, tokens[at + words.length - 1]?.end);
  return { words, sense: { kind: "container", name } };
}

/** What follows the apostrophe of a word, if it has one. */
function contraction(text: string, token: Range): string {
  for (let at = token.end - 2; at > token.start && at >= token.end - 3; at--) {
    if (text[at] === "'" || text[at] === "’") return text.slice(at + 1, token.end).toLowerCase();
  }
  return "";
}

const CONTRACTS_BE = new Set(["it", "this", "there", "pronoun"]);

export function readTerms(text: string, names: NameTable): Term[] {
  const tokens = tokenize(text);
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length; ) {
    const phrase = phraseAt(text, tokens, at, names) ?? lookalikeAt(text, tokens, at, names);
    const { word, pause, start } = tokens[at] as Token;
    at += phrase?.words.length ?? 1;
    const last = tokens[at - 1] as Token;
    const sense = phrase?.sense ?? (/^\d/.test(word) ? FILLER : UNKNOWN);
    const ending = contraction(text, last);
    const term = { sense, word, pause, start, end: last.end, possessive: false };
    if (ending === "t") {
      // The tokenizer keeps only the "not" of "wasn't" and "won't".
      const verb = text.slice(start, last.end - 3).toLowerCase();
      if (/^(?:is|are|was|were)$/.test(verb)) terms.push({ ...term, sense: BE, word: verb });
      else terms.push({ ...term, sense: /^(?:wo|c|sh)/.test(verb) ? MODAL : FILLER, word: verb });
      term.pause = "";
    }
    term.possessive = ending === "s" || word === "his" || word === "her" || word === "their";
    terms.push(term);
    if ((ending === "s" || ending === "re") && CONTRACTS_BE.has(sense.kind)) {
      term.possessive = false;
      terms.push({ ...term, sense: BE, word: "is", pause: "" });
    } else if (ending === "ll" || ending === "d") {
      terms.push({ ...term, sense: MODAL, word: "will", pause: "" });
    }
  }
  const kept = terms.filter((term, at) => !ownsThing(term, terms[at + 1]));
  for (const [at, term] of kept.entries()) if (isParticle(kept, at)) term.sense = FILLER;
  return joinLists(kept);
}

const PARTICLES = wordSet("away out");
const IN_OBJECT = new Set(["article", "this", "object", "it"]);

/** In "put the key away" and "taken out by Ann", the small word says of nobody that they are gone. */
function isParticle(terms: Term[], at: number): boolean {
  const { word, start, end } = terms[at] as Term;
  if (!PARTICLES.has(word) || end - start !== word.length) return false;
  let before = at - 1;
  while (IN_OBJECT.has(terms[before]?.sense.kind ?? "")) before--;
  const verb = terms[before];
  if (verb?.sense.kind !== "verb" || verb.sense.verb !== "move") return false;
  if (terms.slice(before + 1, at + 1).some(({ pause }) => pause)) return false;
  // One who "moves away" has gone.
  return before < at - 1 || !verb.word.startsWith("mov");
}

/** The owner in "her marble" plays no part in the clause. */
function ownsThing(term: Term, next: Term | undefined): boolean {
  if (!term.possessive || !next || next.pause) return false;
  const isThing = next.sense.kind === "object" || next.sense.kind === "container";
  if (isThing) next.pause = term.pause;
  return isThing;
}

/** Makes one term of "Ann, Bo and Cy". */
function joinLists(terms: Term[]): Term[] {
  const joined: Term[] = [];
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] as Term;
    const end = term.sense.kind === "people" ? listEnd(terms, at) : at;
    if (end === at) {
      joined.push(term);
      continue;
    }
    const names = terms
      .slice(at, end + 1)
      .flatMap(({ sense }) => (sense.kind === "people" ? sense.names : []));
    const { possessive, end: stop } = terms[end] as Term;
    const sense: Sense = { kind: "people", names: [...new Set(names)] };
    joined.push({ ...term, sense, possessive, end: stop });
    at = end;
  }
  return joined;
}

const LONGEST_LIST = 12;

function listEnd(terms: Term[], start: number): number {
  const isPerson = (at: number): boolean => terms[at]?.sense.kind === "people";
  let at = start + 1;
  while (isPerson(at) && terms[at]?.pause === "," && at - start < LONGEST_LIST) at++;
  const joiner = terms[at];
  const isLast = isPerson(at + 1) || /^any(?:one|body)$/.test(terms[at + 1]?.word ?? "");
  if (!joiner || !/^(?:and|n?or)$/.test(joiner.word) || !isLast) return start;
  // In "moved by Ann, and Bo left", the second name opens a clause.
  const opensClause = terms[at + 2]?.sense.kind === "verb" && !terms[at + 2]?.pause;
  const isObject = /^(?:by|to|told|tells)$/.test(terms[start - 1]?.word ?? "");
  if ((joiner.pause && at === start + 1) || (isObject && opensClause)) return start;
  return at + 1;
}
