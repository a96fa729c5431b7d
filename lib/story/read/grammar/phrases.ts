import type { Cursor } from "./cursor.ts";
import { isRoleNoun } from "./nouns.ts";
import { AUXILIARIES, MODALS } from "./verbs.ts";
import {
  ADVERBS,
  DETERMINERS,
  isGrammarWord,
  POSSESSIVES,
  PRONOUNS,
  startsPredicate,
} from "./words.ts";

export interface Phrase {
  kind: "person" | "thing" | "pronoun";
  /** As written, less its determiner; a pronoun in lower case. */
  name: string;
  determiner?: string;
  /** A name, or a possessive such as "her". */
  owner?: string;
  /** Said with "own", so that the owner is the clause's subject. */
  isOwn?: boolean;
  /** The "brother" of "her brother Tom". */
  role?: string;
  /** The "Tia" of "everyone except Tia". */
  except?: Phrase[];
}

/** In "sees her watching", "her" owns nothing. */
const WATCHING = /^(?:watching|peeking|peeping|spying|peering|staring|looking)$/;

type Slot = "subject" | "object";

/** Reads "Ann, Bo and the teacher". An object's list ends where the next clause begins. */
export function readPhrases(cursor: Cursor, slot: Slot): Phrase[] {
  const phrases: Phrase[] = [];
  let end = cursor.at;
  let isClosed = true;
  let joint = cursor.at;
  for (let phrase = readPhrase(cursor, slot); phrase; phrase = readPhrase(cursor, slot)) {
    if (slot === "object" && phrases.length > 0 && isAtPredicate(cursor)) break;
    if (
      slot === "subject" &&
      phrases[0] &&
      (phrases[0].kind === "thing") !== (phrase.kind === "thing")
    )
      break;
    isClosed = phrases.length === 0 || cursor.words[joint]?.key === "and";
    phrases.push(phrase);
    end = cursor.at;
    const hasComma = cursor.skip(",");
    joint = cursor.at;
    if (!cursor.skip("and") && !hasComma) break;
    const opensPhrase = cursor.word()?.isName || DETERMINERS.has(cursor.key());
    if (!opensPhrase && !isRoleNoun(cursor.key())) break;
    if (slot === "object" && phrase.kind !== "person" && cursor.word()?.isName) break;
  }
  cursor.at = end;
  // A subject's list ends with "and"; without it, the comma parts two clauses.
  return isClosed || slot === "object" ? phrases : [];
}

export function isAtPredicate(cursor: Cursor): boolean {
  let ahead = 0;
  while (ADVERBS.has(cursor.key(ahead))) ahead++;
  return startsPredicate(cursor.word(ahead));
}

export function isAtClause(cursor: Cursor): boolean {
  return cursor.peek(() => readPhrases(cursor, "subject").length > 0 && isAtPredicate(cursor));
}

function readPhrase(cursor: Cursor, slot: Slot): Phrase | null {
  const start = cursor.at;
  const key = cursor.key();
  if (key === "her" && WATCHING.test(cursor.key(1))) return readPronoun(cursor, slot);
  const name = readName(cursor);
  if (name && !cursor.word(-1)?.owns) return { kind: "person", name };
  const determiner = !name && DETERMINERS.has(key) ? cursor.next() : undefined;
  const owner = name || (POSSESSIVES.has(key) ? key : undefined);
  const isOwn = owner !== undefined && cursor.skip("own");
  const isPronounSubject = slot === "subject" && PRONOUNS.has(key) && AUXILIARIES.has(cursor.key());
  const noun = isPronounSubject ? "" : readNoun(cursor, slot, cursor.at > start);
  if (noun && isRoleNoun(noun)) return readRole(cursor, { kind: "person", name: noun, owner });
  if (noun) return { kind: "thing", name: noun, determiner, owner, isOwn };
  cursor.at = start;
  return PRONOUNS.has(key) ? readPronoun(cursor, slot) : null;
}

function readPronoun(cursor: Cursor, slot: Slot): Phrase {
  const name = cursor.next();
  const hasExceptions =
    /^every(?:one|body)$/.test(name) && slot === "subject" && cursor.skip("except");
  return { kind: "pronoun", name, ...(hasExceptions && { except: readPhrases(cursor, slot) }) };
}

function readName(cursor: Cursor): string {
  const parts: string[] = [];
  for (let word = cursor.word(); word?.isName; word = cursor.word()) {
    if (parts.length > 0 && !/^\p{Lu}/u.test(word.text)) break;
    parts.push(word.text);
    cursor.at++;
    if (word.owns) break;
  }
  return parts.join(" ");
}

function readRole(cursor: Cursor, person: Phrase): Phrase {
  const isSetOff = cursor.key() === "," && cursor.word(1)?.isName && cursor.key(2) === ",";
  if (isSetOff) cursor.at++;
  const isNamed = cursor.skip("named") || cursor.skip("called") || isSetOff || person.owner;
  const name = isNamed ? readName(cursor) : "";
  if (isSetOff) cursor.at++;
  return name ? { kind: "person", name, role: person.name } : person;
}

function readNoun(cursor: Cursor, slot: Slot, hasDeterminer: boolean): string {
  const parts: string[] = [];
  for (let word = cursor.word(); word && !word.isName && !word.owns; word = cursor.word()) {
    const isFirst = parts.length === 0;
    const isQuantity = word.key === "of" && !isFirst && isNounWord(cursor.key(1));
    const isSide = isFirst && hasDeterminer && isSideOfRoom(cursor);
    if (!isQuantity && !isSide && !isNounWord(word.key)) break;
    if (!(isFirst && hasDeterminer) && endsNoun(cursor, slot)) break;
    parts.push(word.text);
    cursor.at++;
    if (isRoleNoun(word.key)) break;
  }
  return parts.join(" ");
}

function isNounWord(key: string): boolean {
  return /^[\p{L}\d]/u.test(key) && !isGrammarWord(key);
}

/** "The back yard", "the first drawer". */
function isSideOfRoom(cursor: Cursor): boolean {
  const isModifier = /^(?:back|first|upstairs|downstairs|home)$/.test(cursor.key());
  return isModifier && isNounWord(cursor.key(1));
}

/** Many nouns are also verbs, as in "the pocket watch", so what follows the word decides. */
function endsNoun(cursor: Cursor, slot: Slot): boolean {
  if (!startsPredicate(cursor.word())) return false;
  const after = cursor.key(1);
  if (slot === "subject") return !AUXILIARIES.has(after) || MODALS.has(cursor.key());
  return DETERMINERS.has(after) || PRONOUNS.has(after);
}
