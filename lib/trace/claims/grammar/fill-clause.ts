import { wordSet } from "#lib/text/tokens.ts";
import type { Clause } from "./clause.ts";
import type { Referents } from "./referents.ts";
import type { Mark } from "./senses.ts";
import type { Term } from "./terms.ts";

const IRREGULAR_PAST = wordSet("was were had did saw knew thought");

/** Fills a clause from its terms. `head` is the index of its verb, or -1, and `outer` the subject that it hangs from. */
export function fillClause(
  clause: Clause,
  terms: Term[],
  head: number,
  referents: Referents,
  outer: string[],
): void {
  clause.isElliptical = isElliptical(terms);
  let preposition: string | null = null;
  for (let at = 0; at < terms.length; at++) {
    const { sense, word } = terms[at] as Term;
    const isSubject = at < head;
    if (at <= head && IRREGULAR_PAST.has(word)) clause.isPast = true;
    switch (sense.kind) {
      case "verb":
      case "noun":
        if (at === head) {
          clause.verb = sense.verb;
          clause.word = word;
          if (sense.verb === "be" && /^(?:start|beg)/.test(word)) clause.marks.add("initial");
          clause.negated = clause.negated !== sense.negative;
          clause.isPast ||= word.endsWith("ed");
          clause.isPassive &&= !word.endsWith("ing") && TAKES_PASSIVE.test(word);
          preposition = null;
        } else clause.isPassive = true;
        break;
      case "preposition":
        preposition = sense.preposition;
        break;
      case "people":
      case "pronoun": {
        // "Ann moved them", of the peas.
        if (word === "them" && clause.verb === "move" && at === head + 1) {
          clause.object ??= referents.object;
          break;
        }
        const isAgent = isSubject || namesAgent(preposition, clause);
        const subject = clause.who.length > 0 ? clause.who : outer;
        const taken = isObjectForm(terms, at) && !clause.isNoun ? subject : [];
        addPeople(clause, terms[at] as Term, isAgent, referents, taken);
        clause.hasSubject ||= isSubject;
        break;
      }
      case "container":
        if (preposition === "from") clause.from = sense.name;
        else {
          clause.tentative ||= clause.container !== null;
          clause.container = sense.name;
          referents.place = sense.name;
        }
        clause.hasSubject ||= isSubject;
        break;
      case "object":
        clause.object = sense.name;
        referents.object = sense.name;
        clause.hasSubject ||= isSubject;
        break;
      case "it":
      case "this":
        if (isSubject && opensClause(terms, at)) break;
        clause.pointsBack = true;
        clause.hasSubject ||= isSubject && sense.kind === "it";
        if (sense.kind === "it") clause.object ??= referents.object;
        break;
      case "room":
        if (preposition !== "from" || clause.verb === "leave") clause.room = sense.name;
        break;
      case "topic":
        clause.topic = sense.name;
        break;
      default:
        addModifier(clause, terms[at] as Term, isSubject);
    }
  }
  clause.isPassive &&= !clause.isNoun;
}

const HELPERS = /^(?:do|does|did|is|are|was|were|has|have|had|could)$/;

function isElliptical(terms: Term[]): boolean {
  if (terms.length > 6) return false;
  const [person, helper, ...rest] = terms.filter(({ sense }) => sense.kind !== "link");
  const isPerson = person?.sense.kind === "people" || person?.sense.kind === "pronoun";
  const isBare = rest.every(
    ({ sense, word }) => (sense.kind === "not" && word !== "nothing") || word === "too",
  );
  return isPerson && HELPERS.test(helper?.word ?? "") && isBare;
}

const OWNED = new Set(["unknown", "filler", "mark", "noun", "room", "someRoom"]);

/** "Him", or a "her" that owns nothing. */
function isObjectForm(terms: Term[], at: number): boolean {
  const word = terms[at]?.word;
  return word === "him" || (word === "her" && !OWNED.has(terms[at + 1]?.sense.kind ?? ""));
}

const SUBJECTS = new Set(["people", "pronoun", "article", "object", "it"]);

/** The "that" of "thinks that Ann left" points at nothing. */
function opensClause(terms: Term[], at: number): boolean {
  return terms[at]?.word === "that" && SUBJECTS.has(terms[at + 1]?.sense.kind ?? "");
}

function namesAgent(preposition: string | null, { verb, who }: Clause): boolean {
  if (preposition === "to") return verb === "know";
  if (preposition === "of") return verb === "present" && who.length === 0;
  return preposition === "by" || (preposition === "from" && verb === "tell");
}

const TAKES_PASSIVE = /(?:ed|en|wn|put|told|left|heard|said|thought)$/;

function addPeople(
  clause: Clause,
  { sense, word }: Term,
  isAgent: boolean,
  referents: Referents,
  taken: string[],
): void {
  let names: string[] = [];
  if (sense.kind === "people") {
    names = sense.names;
    referents.mention(names);
  } else if (sense.kind === "pronoun") {
    const referent = referents.resolve(sense.pronoun, word, taken);
    names = referent.names;
    if (isAgent) clause.rivals = referent.rivals;
    clause.tentative ||=
      referent.isVague || (!isAgent && referent.rivals.length + clause.rivals.length > 0);
    if (sense.pronoun === "nobody") clause.negated = !clause.negated;
    if (sense.pronoun === "anyone" || sense.pronoun === "nobody") clause.marks.add("any");
  }
  if (!isAgent) clause.whom = names;
  else {
    // In "Ann was told by Bo", the subject turns out not to be the agent.
    if (clause.who.length > 0) clause.whom = clause.who;
    clause.who = names;
  }
}

const WEAK_MODALS = wordSet("can could should");

function addModifier(clause: Clause, { sense, word }: Term, beforeVerb: boolean): void {
  switch (sense.kind) {
    case "mark":
      // In "they all saw it", "all" counts the people.
      if (sense.mark !== "every" || !beforeVerb || clause.isNoun)
        clause.marks.add(markOf(sense.mark, clause));
      break;
    case "not":
      clause.negated = !clause.negated;
      clause.isNever ||= word === "never" || word === "at";
      if (word === "neither" && clause.isNoun) clause.marks.add("any");
      break;
    case "filler":
      if (word === "both" && clause.isNoun) clause.marks.add("every");
      break;
    case "modal":
      clause.hasModal = true;
      clause.tentative ||= WEAK_MODALS.has(word) && !clause.byNarrator;
      break;
    case "hedge":
    case "generic":
      clause.tentative = true;
      break;
    case "link":
      // "The last time she saw it"
      if (word === "last") clause.marks.add("last");
      break;
    case "someRoom":
      clause.room ??= "";
      break;
    case "there":
      clause.saysThere ||= !beforeVerb;
      break;
    case "narrator":
      clause.byNarrator ||= clause.verb === null;
      clause.hasSubject ||= beforeVerb;
      break;
    case "unknown":
      clause.hasUnknown = true;
      clause.tentative = true;
      break;
  }
}

/** "Left first" ranks the exits, and "first left" does not. "Ann then left" follows her own deeds. */
function markOf(mark: Mark, { verb, hasSubject }: Clause): Mark {
  if (mark === "sequel" && hasSubject) return "ownSequel";
  const followsLeave = verb === "leave";
  if (followsLeave && mark === "first") return "firstTo";
  return followsLeave && mark === "last" ? "lastTo" : mark;
}
