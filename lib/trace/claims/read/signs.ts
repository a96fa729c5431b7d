// Whether a sentence speaks of perception in words that gave no claim. Failing to read it must
// not pass for its absence.

import { oncePer } from "#lib/story/once-per.ts";
import type { World } from "#lib/story/world.ts";
import { tokenize } from "#lib/text/tokens.ts";
import type { Clause } from "../grammar/clause.ts";
import type { Verb } from "../grammar/senses.ts";
import type { Term } from "../grammar/terms.ts";
import type { Statement } from "../statement.ts";
import { happeningOf } from "./slots.ts";

const PERCEIVES = new Set<Verb | null>(["see", "lastSee", "hear", "present"]);
const UNDERSTOOD_IN_PART = new Set<Verb | null>([
  "idle",
  "like",
  "tell",
  "think",
  "conclude",
  "plan",
]);

const SENSES = "sight|eye|ears?$|earshot|vis(?:ib|ion|ual)|invisib|blind|deaf|gaze|glanc|peek|peep";
const ATTENTION =
  "attenti|inattent|asleep|sleep|slept|busy|occupied|preoccupied|eavesdrop|onlook|bystand";
const IGNORANCE =
  "unknow|unwitt|unwitness|unsuspect|unheard|ignoran|secret|covert|sneak|conceal|outdated|stale|obsolete|behind|alone";
const HINTS = new RegExp(`^(?:${SENSES}|${ATTENTION}|${IGNORANCE})`);

const asideWordsOf = oncePer((world: World) => {
  const asides = world.events.filter(({ kind }) => kind === "aside");
  const text = asides.map(({ sentence }) => world.sentences[sentence]).join(" ");
  return new Set(tokenize(text).map(({ word }) => word));
});

/** "Ann saw a cat" and "Ann has no idea what Bo thinks" are no perceptions of the story's matter. */
export function perceivesAside(clause: Clause, terms: Term[], world: World): boolean {
  const { verb, inner, start, end } = clause;
  if (verb !== "see" && verb !== "hear" && verb !== "know") return false;
  if (inner?.verb === "like") return true;
  const isOfThoughts = inner?.verb === "think" && (inner.isNoun || inner.link === "where");
  if (isOfThoughts && clause.negated) return true;
  if (!clause.hasUnknown || clause.object || clause.container || happeningOf(inner)) return false;
  return terms.some(
    (term) =>
      term.sense.kind === "unknown" &&
      term.start >= start &&
      term.end <= end &&
      asideWordsOf(world).has(term.word),
  );
}

function peopleIn({ who, whom, rivals }: Clause): string[] {
  return [...who, ...whom, ...rivals];
}

function partsOf(roots: Clause[]): Clause[] {
  const parts: Clause[] = [];
  for (const root of roots) {
    for (let part: Clause | null = root; part; part = part.inner) parts.push(part);
    for (let part = root.time; part; part = part.inner) parts.push(part);
  }
  return parts;
}

/** "The last known place" and "no information" are nobody's perception until somebody has them. */
function perceives({ verb, isNoun, who, whom, room }: Clause): boolean {
  const isOwned = who.length > 0 || (whom.length > 0 && room === null);
  return PERCEIVES.has(verb) && (!isNoun || isOwned);
}

function showsPerception(clause: Clause): boolean {
  const { verb, negated, isElliptical, byNarrator, who } = clause;
  if (byNarrator && who.length === 0) return false;
  return perceives(clause) || isElliptical || (verb === "know" && negated);
}

function hints({ sense, word }: Term): boolean {
  return (sense.kind === "unknown" || sense.kind === "filler") && HINTS.test(word);
}

/** "Only Ann saw it" and "Ann moved it secretly" say what the others missed. */
function shutsOthersOut({ word }: Term): boolean {
  return /^(?:only|alone|unlike|except|secretly)$/.test(word);
}

/** Brackets are not parsed, so any perception in them goes unread. */
export function bracketsUnread(terms: Term[], everybody: string[]): string[] {
  const isSign = (term: Term): boolean =>
    term.sense.kind === "verb" || term.sense.kind === "noun"
      ? PERCEIVES.has(term.sense.verb) || term.sense.verb === "know"
      : hints(term);
  if (!terms.some(isSign)) return [];
  const named = terms.flatMap(({ sense }) => (sense.kind === "people" ? sense.names : []));
  return named.length > 0 ? named : everybody;
}

/** The people of a sentence that shows perception or ignorance, of whom none was read. */
export function signsUnread(
  roots: Clause[],
  terms: Term[],
  statements: Statement[],
  everybody: string[],
): string[] {
  const parts = partsOf(roots);
  if (!parts.some(showsPerception) && !terms.some(hints)) return [];
  const perceptions = statements.filter(({ kind }) => kind === "witness" || kind === "sighting");
  const read = perceptions.flatMap(({ who }) => who);
  const named = parts.flatMap((part) => {
    if (perceptions.length === 0) return peopleIn(part);
    // Whoever does the deed that was seen is accounted for.
    return part.link === "inner" && happeningOf(part) ? part.whom : [...part.who, ...part.whom];
  });
  const people = named.length > 0 && terms.some(shutsOthersOut) ? everybody : named;
  return people.filter((person) => !read.includes(person));
}

/** The people of a clause that gave no claim about them, and has words that the grammar lacks. */
export function wordsUnread(root: Clause, statements: Statement[], everybody: string[]): string[] {
  if (root.byNarrator || statements.some(({ kind }) => kind !== "event" && kind !== "location"))
    return [];
  const parts = [root, root.inner, root.time].filter(
    (part): part is Clause => part !== null && isUnread(part),
  );
  if (parts.length === 0) return [];
  return parts.flatMap((part) => {
    const people = peopleIn(part);
    // "The move went unnoticed" could be about anybody.
    return people.length === 0 && PERCEIVES.has(part.verb) && !part.isNoun ? everybody : people;
  });
}

function isUnread(clause: Clause): boolean {
  const { verb, isNoun, hasUnknown, whom } = clause;
  if (perceives(clause)) return true;
  if (verb === "move" && !isNoun && whom.length > 0) return true;
  return hasUnknown && !UNDERSTOOD_IN_PART.has(verb);
}

const TICK = "yes|no|true|false|y|n|[✓✔✅✗✘❌]";
const TICKED = new RegExp(
  String.raw`^(?:true|false)$|\|[ *]{0,8}(?:${TICK})[ *]{0,8}(?:\||$)`,
  "iu",
);

/** A yes or no in a table, or under a JSON key, may well answer "did she see it?". */
export function isTicked(text: string): boolean {
  return TICKED.test(text);
}
