// Which terms head a clause, and where the clause of each begins.

import type { Verb } from "./senses.ts";
import type { Term } from "./terms.ts";

const MODIFIERS = new Set(["auxiliary", "modal", "hedge", "not", "mark", "filler"]);

const DETERMINERS = new Set(["article", "this", "mark", "filler", "hedge"]);

export const PERSONS = new Set(["people", "pronoun", "narrator", "generic"]);

const THINGS = new Set(["object", "it", "container", "there"]);

const ALSO_NOUNS =
  /^(?:move|change|switch|swap|transfer|exit|claim|call|lie|return|view|thought)s?$/;

const SAID_OF_THINGS = new Set<Verb>([
  "be",
  "stay",
  "move",
  "happen",
  "idle",
  "conclude",
  "present",
]);

export function isLeadIn({ sense }: Term): boolean {
  return sense.kind === "link" || sense.kind === "preposition" || DETERMINERS.has(sense.kind);
}

export function isNoun(terms: Term[], at: number): boolean {
  const term = terms[at] as Term;
  if (term.sense.kind === "noun") return true;
  if (!ALSO_NOUNS.test(term.word)) return false;
  if (isRank(terms[at - 1])) return false;
  let before = at - 1;
  while (terms[before]?.sense.kind === "mark" || terms[before]?.sense.kind === "filler") before--;
  const previous = terms[before];
  if (!previous || previous.possessive || previous.word === "no" || previous.word === "neither")
    return true;
  if (previous.sense.kind === "preposition") return previous.word !== "to";
  return (
    ["article", "this", "verb", "link"].includes(previous.sense.kind) && !isCoordinator(previous)
  );
}

/** "The last to", after which comes a verb. */
function isRank(term: Term | undefined): boolean {
  return term?.sense.kind === "mark" && ["firstTo", "lastTo"].includes(term.sense.mark);
}

function isCoordinator({ word }: Term): boolean {
  return word === "and" || word === "but" || word === "or";
}

/** "Was" in "was not moved", and "remains" in "remains unaware", only help the next verb. */
export function isHead(terms: Term[], at: number): boolean {
  const { sense } = terms[at] as Term;
  if (sense.kind !== "verb" && sense.kind !== "noun") return false;
  if (sense.verb !== "be" && sense.verb !== "stay") return true;
  let next = at + 1;
  while (MODIFIERS.has(terms[next]?.sense.kind ?? "")) next++;
  return terms[next]?.sense.kind !== "verb";
}

export function kindAt(terms: Term[], at: number): string {
  return at < 0 ? "" : (terms[at]?.sense.kind ?? "");
}

function helps(terms: Term[], at: number, helpsNoun: boolean): boolean {
  const kind = kindAt(terms, at);
  if (MODIFIERS.has(kind)) return true;
  if (helpsNoun) return DETERMINERS.has(kind);
  return kind === "verb" || (kind === "preposition" && terms[at]?.word === "to");
}

/** Walks back from the last term, a verb, over its helpers and its subject. */
export function clauseStart(terms: Term[], asNoun: boolean): number {
  const head = terms.length - 1;
  const { sense } = terms[head] as Term;
  let start = head;
  while (helps(terms, start - 1, asNoun)) start--;

  const takesThings = sense.kind === "verb" && !asNoun && SAID_OF_THINGS.has(sense.verb);
  const isPassive = kindAt(terms, head - 1) === "verb" || kindAt(terms, start) === "verb";
  const candidate = kindAt(terms, start - 1);
  const isSubject = PERSONS.has(candidate) || (THINGS.has(candidate) && (takesThings || isPassive));
  if (!isSubject) return start;
  let opening = start - 1;
  while (DETERMINERS.has(kindAt(terms, opening - 1)) || terms[opening - 1]?.word === "neither")
    opening--;
  const governor =
    kindAt(terms, opening - 1) === "preposition" ? terms[opening - 1]?.word : undefined;
  const isGoverned = governor !== undefined && !/^(?:of|about|for|with)$/.test(governor);
  return isGoverned && !terms[start - 1]?.possessive ? start : opening;
}
