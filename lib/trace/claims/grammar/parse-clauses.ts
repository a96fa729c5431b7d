import { type Clause, emptyClause, isTimeLink } from "./clause.ts";
import { fillClause } from "./fill-clause.ts";
import { clauseStart, isHead, isLeadIn, isNoun, kindAt, PERSONS } from "./heads.ts";
import type { Referents } from "./referents.ts";
import type { Link } from "./senses.ts";
import type { Term } from "./terms.ts";

/** The terms between two pauses or conjunctions. */
interface Segment {
  link: Link | "main";
  terms: Term[];
}

/** A run's clauses in order, each with its subject filled in. */
export function parseClauses(terms: Term[], referents: Referents): Clause[] {
  const clauses: Clause[] = [];
  let opening: Clause | null = null;
  let subject: Clause | undefined;
  for (const segment of segments(terms)) {
    const isFronted =
      clauses.length === 0 ||
      (opening !== null && opening.link !== "or") ||
      segment.terms[0]?.pause !== "";
    const isMain = segment.link !== "where" && (isFronted || !isTimeLink(segment.link));
    const found = segmentClauses(segment, isMain, subject, referents);
    const [first] = found;
    if (!first) continue;
    const isFragment =
      found.length === 1 && first.verb === null && !completes(first, clauses.at(-1), opening);
    if (isFragment && isOpening(first)) {
      opening = opening ? carry(opening, first) : first;
      continue;
    }
    first.isFronted = isFronted;
    if (opening) carry(opening, first);
    opening = null;
    // "Only then will she look..."
    if (found[1] && first.verb === null && first.hasModal && !first.hasUnknown) {
      carry(first, found[1]);
    }
    for (const clause of found) {
      const previous = clauses.at(-1);
      const runsOn = clause.link === "inner" || isOnlyFrame(subject, previous);
      inheritSubject(clause, runsOn ? previous : subject, previous);
      clauses.push(clause);
    }
    if (isMain) subject = first;
  }
  return clauses;
}

/** In "we know that Ann left and missed it", what follows "and" is Ann's. */
function isOnlyFrame(subject: Clause | undefined, previous: Clause | undefined): boolean {
  if (!subject || !previous?.hasSubject || previous.link !== "inner") return false;
  const namesNothing = subject.who.length + subject.whom.length === 0 && subject.object === null;
  return namesNothing && previous.who.length > 0 && !previous.isNoun;
}

function linkOf({ sense, word }: Term, next: Term | undefined, opens: boolean): Segment["link"] {
  if (sense.kind === "link") return sense.link;
  // "Had Ann stayed, ..."
  const isInverted =
    opens && (word === "had" || word === "were") && PERSONS.has(next?.sense.kind ?? "");
  return isInverted ? "if" : "main";
}

function segments(terms: Term[]): Segment[] {
  const found: Segment[] = [];
  for (const [at, term] of terms.entries()) {
    const link = linkOf(term, terms[at + 1], at === 0 || term.pause !== "");
    if (found.length === 0 || term.pause || link !== "main") found.push({ link, terms: [] });
    found.at(-1)?.terms.push(term);
  }
  return found;
}

/** "So,", "At first,": words that belong to the clause after them. */
function isOpening(clause: Clause): boolean {
  const namesAnything = clause.whom.length > 0 || clause.container !== null;
  return !namesAnything && !(isTimeLink(clause.link) && (clause.hasUnknown || clause.pointsBack));
}

function carry(opening: Clause, clause: Clause): Clause {
  for (const mark of opening.marks) clause.marks.add(mark);
  if (clause.link === "main" && !isTimeLink(opening.link)) clause.link = opening.link;
  clause.tentative ||= opening.link === "if" || (opening.tentative && !opening.hasUnknown);
  return clause;
}

/** Finds a verb for "before that", "before Bo" and "then to the jar". */
function completes(clause: Clause, previous: Clause | undefined, opening: Clause | null): boolean {
  if (clause.hasUnknown || clause.negated) return false;
  if (isTimeLink(clause.link) && clause.pointsBack && clause.whom.length === 0) {
    clause.verb = "happen";
    clause.hasSubject = true;
  }
  if (!previous) return clause.verb !== null;
  const isCompared = isTimeLink(clause.link) && clause.whom.length > 0 && !opening;
  if (isCompared && (previous.verb === "leave" || previous.verb === "enter")) {
    clause.verb = previous.verb;
    clause.who = clause.whom;
    clause.whom = [];
    clause.hasSubject = true;
  } else if (
    previous.verb === "move" &&
    previous.container &&
    clause.container &&
    !clause.whom[0]
  ) {
    clause.verb = "move";
    clause.object ??= previous.object;
    clause.hasSubject = true;
    clause.tentative ||= previous.tentative || previous.link === "inner" || previous.negated;
    if (clause.who.length === 0 && !previous.isPassive) clause.who = previous.who;
  }
  return clause.verb !== null;
}

/** Without a verb, nobody could be told to be the subject. */
function doersOf(clause: Clause | undefined): string[] {
  return (clause?.verb === null ? clause.whom : clause?.who) ?? [];
}

function inheritSubject(clause: Clause, from: Clause | undefined, previous?: Clause): void {
  if (clause.hasSubject || clause.isNoun || clause.verb === null) return;
  // "The last to leave" is named afterwards.
  if (clause.link === "main" && (clause.marks.has("firstTo") || clause.marks.has("lastTo"))) return;
  if (clause.link === "who") {
    clause.who = previous?.whom.length ? previous.whom : (previous?.who ?? []);
    clause.tentative = true;
  } else if (from && clause.link !== "which" && !clause.isPassive && clause.who.length === 0) {
    if (clause.verb === "be" && (clause.link === "inner" || clause.pointsBack)) return;
    clause.who = doersOf(from);
    clause.rivals = from.rivals;
    clause.byNarrator ||= from.byNarrator;
    clause.tentative ||= from.verb === null;
    if (clause.link === "or") clause.negated = from.negated;
    if (clause.who.length === 0) clause.object ??= from.object;
  }
}

/** `subject` is the sentence's main clause so far, whose people a clause without any takes on. */
function segmentClauses(
  { link, terms }: Segment,
  isMain: boolean,
  subject: Clause | undefined,
  referents: Referents,
): Clause[] {
  const clauses: Clause[] = [];
  const viewer = limitedTo(terms);
  const isLimit = viewer >= 0;
  const add = (from: number, to: number, head: number): void => {
    const part = terms.slice(from, to);
    const range = { start: part[0]?.start ?? 0, end: part.at(-1)?.end ?? 0 };
    const clause = emptyClause(clauses.length === 0 ? link : "inner", range);
    clause.isNoun = head >= 0 && isNoun(terms, head);
    const outer = doersOf(clauses.at(-1) ?? subject);
    fillClause(clause, part, head < 0 ? -1 : head - from, referents, outer);
    if (head < 0 && (isLimit || isViewpoint(clause, part)))
      Object.assign(clause, {
        verb: "think",
        isNoun: true,
        tentative: true,
        who: clause.whom,
        whom: [],
      });
    // "In Ann's view, ..."
    if (clauses.length === 0 && clause.isNoun && clause.word === "view") clause.verb = "think";
    // "After Bo's call, ..." is not about Bo.
    const isDate = clause.isNoun && isTimeLink(link);
    if (isMain && clauses.length === 0 && !isDate) referents.lead(doersOf(clause));
    if (clause.verb === "tell" && !clause.isNoun) referents.address(clause.who, clause.whom);
    clauses.push(clause);
  };
  if (isLimit) {
    add(viewer, viewer + 1, -1);
    return clauses.map((clause) => Object.assign(clause, { tentative: false }));
  }
  let start = 0;
  let head = -1;
  for (let at = 0; at < terms.length; at++) {
    if (!isHead(terms, at)) continue;
    const next = head + 1 + clauseStart(terms.slice(head + 1, at + 1), isNoun(terms, at));
    const opensSegment = head < 0 && terms.slice(0, next).every(isLeadIn);
    if (!opensSegment) {
      add(start, next, head);
      start = next;
    }
    head = at;
  }
  add(start, terms.length, head);
  return clauses;
}

/** The index of the person in "as far as Ann knows" or "as far as she can tell", or -1. */
function limitedTo(terms: Term[]): number {
  const at = terms.findIndex(({ sense, word }) => word === "as" && sense.kind === "verb");
  const kind = kindAt(terms, at + 1);
  const isWhole = at >= 0 && terms.length - at <= 4 && terms.slice(0, at).every(isLeadIn);
  return isWhole && (kind === "people" || kind === "pronoun") ? at + 1 : -1;
}

/** "For Ann, the key is still in the jar." */
function isViewpoint({ whom, hasUnknown }: Clause, terms: Term[]): boolean {
  const words = terms.filter(({ sense }) => sense.kind !== "link").map(({ word }) => word);
  return (
    whom.length > 0 && !hasUnknown && words.length === 2 && /^(?:to|for)$/.test(words[0] ?? "")
  );
}
