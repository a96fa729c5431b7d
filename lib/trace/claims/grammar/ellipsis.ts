// Clauses that borrow their verb: "Ann saw it, but Bo didn't", "she saw him leave but not the move".

import { isPresence } from "../read/slots.ts";
import type { Clause } from "./clause.ts";
import type { Verb } from "./senses.ts";

const LENT = new Set<Verb | null>(["see", "hear", "know"]);

/** The perception that a later clause may borrow, once this one has been said. */
export function lenderAfter(clause: Clause, lender: Clause | null): Clause | null {
  const lends = (LENT.has(clause.verb) || isPresence(clause)) && clause.who.length > 0;
  if (lends && !clause.isNoun) return clause;
  return clause.tentative || clause.verb === null ? lender : null;
}

/** The clause written out in full, or `null` if it leaves nothing out. */
export function writtenOut(clause: Clause, lender: Clause | null): Clause | null {
  if (!lender) return null;
  const { negated, tentative, rivals } = clause;
  if (clause.isElliptical) {
    const who = clause.verb === null ? clause.whom : clause.who;
    // "Ann didn't see it, but Bo did" must disagree with what it borrows, or be about another.
    const isEcho = negated === lender.negated && who[0] === lender.who[0];
    return isEcho && !lender.tentative ? null : { ...lender, who, rivals, negated, tentative };
  }
  const isExcepted = clause.isNoun && clause.verb === "move" && negated && !lender.negated;
  if (!isExcepted || clause.marks.has("later") || clause.isFronted) return null;
  return { ...lender, negated, time: null, inner: { ...clause, negated: false } };
}
