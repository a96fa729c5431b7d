import type { Clause } from "../grammar/clause.ts";
import type { Referents } from "../grammar/referents.ts";
import type { Content, Happening, Statement } from "../statement.ts";
import { describe, happeningOf, said, thatEvent, timeOf } from "./slots.ts";

export function presence(clause: Clause): Statement[] {
  const { time, inner } = clause;
  const during = time?.link === "when" ? time : inner;
  if (during?.verb === "be" && during.object && during.container) {
    const { object, container: place } = during;
    return [
      said(clause, { kind: "sighting", object, place, isLast: false, time: { kind: "past" } }),
    ];
  }
  if (clause.isNever && clause.room && !time && !inner) {
    return [said(clause, { kind: "event", happening: describe(clause, "enter"), follows: null })];
  }
  const happening = happeningOf(during);
  if (happening) return [said(clause, { kind: "witness", happening, how: "presence" })];
  const isRetold = clause.verb === "be" && !clause.negated && !time && clause.marks.size === 0;
  if (isRetold)
    return [said(clause, { kind: "event", happening: describe(clause, "stay"), follows: null })];
  const witness: Content = { kind: "witness", happening: thatEvent(clause), how: "presence" };
  const isDated = !time && (clause.pointsBack || clause.marks.has("every"));
  return [said(clause, witness, isDated ? {} : { tentative: true })];
}

/** "The last known place that Ann saw", or "... before Ann left", is Ann's. */
function withPerceiver(clause: Clause): Clause {
  const { verb, who, inner, time } = clause;
  if (verb !== "lastSee" || who.length > 0) return clause;
  if (inner && (inner.verb === "see" || inner.verb === "know") && !inner.negated) {
    return { ...inner, verb, start: clause.start, object: inner.object ?? clause.object };
  }
  const isAtExit = time?.verb === "leave" && time.link !== "after" && !time.negated;
  return isAtExit ? { ...clause, who: time.who, rivals: time.rivals } : clause;
}

export function perception(written: Clause, referents: Referents): Statement[] {
  const clause = withPerceiver(written);
  const { inner } = clause;
  if (clause.who.length === 0) return [];
  const happening = happeningOf(inner);
  if (happening) return [witnessed(clause, happening, "sense")];
  const seen = inner?.verb === "be" ? inner : clause;
  if (clause.verb === "hear") {
    const told = { ...describe(seen, "tell"), who: clause.whom, hearers: [] };
    return [said(clause, { kind: "witness", happening: told, how: "sense" })];
  }
  const isLast = clause.verb === "lastSee" || clause.marks.has("last") || clause.marks.has("only");
  const object = seen.object ?? referents.object;
  const room = seen.object !== null && seen.room ? seen.room : null;
  const place = seen.container ?? room ?? (seen.saysThere ? referents.place : null);
  const isPlaced = place !== null || (!clause.negated && (isLast || clause.link === "where"));
  if (object !== null && isPlaced) {
    const time = timeOf(clause);
    const sighting: Content = {
      kind: "sighting",
      object,
      place: place ?? referents.place,
      isLast,
      time,
    };
    const isGuess = seen.container === null || clause.marks.has("only");
    return [said(clause, sighting, isGuess ? { tentative: true } : {})];
  }
  const isOnThing = clause.object !== null && !clause.pointsBack && !inner && !clause.time;
  const isSweeping =
    clause.negated && (clause.isNever || clause.marks.has("any")) && !clause.hasUnknown;
  const isUnqualified =
    clause.whom.length === 0 && [...clause.marks].every((mark) => isSweeping && mark === "any");
  if (object !== null && (clause.isNoun || isSweeping) && isOnThing && isUnqualified) {
    // "She never saw the key", "she has no information about the key"
    return [
      said(clause, {
        kind: "sighting",
        object,
        place: null,
        isLast: false,
        time: { kind: "past" },
      }),
    ];
  }
  if (clause.hasUnknown && !clause.negated && clause.whom.length === 0) return [];
  const during = clause.time?.link === "when" ? happeningOf(clause.time) : null;
  const witness: Content = {
    kind: "witness",
    happening:
      during ??
      (clause.pointsBack || !clause.object
        ? thatEvent(clause)
        : { ...thatEvent(clause), act: "move" }),
    how: "sense",
  };
  const isVague =
    (!clause.negated && !clause.pointsBack && !during && !clause.marks.has("every")) ||
    clause.whom.length > 0 ||
    (clause.time !== null && !during) ||
    (clause.object !== null && !clause.pointsBack);
  return [said(clause, witness, isVague ? { tentative: true } : {})];
}

export function witnessed(
  clause: Clause,
  happening: Happening,
  how: "sense" | "knowledge",
): Statement {
  const { inner, time } = clause;
  const isLater = time?.link === "after" && happening.container === null && clause.negated;
  // In "any of the moves", the count is parted from its noun.
  const isAnyOf =
    clause.marks.has("any") &&
    !clause.marks.has("later") &&
    inner?.isNoun &&
    happening.pick === "the";
  const pick = isAnyOf ? "any" : happening.pick;
  const witness: Content = {
    kind: "witness",
    happening: { ...happening, pick: isLater ? "later" : pick },
    how,
  };
  // "Her actions" and "the statement" need not mean a move, or anybody's words.
  const isVague =
    inner?.isNoun &&
    (happening.act === "tell" ? !inner.who[0] : !inner.object && !clause.negated && inner.who[0]);
  const isBounded = time !== null && happening.container === null;
  const stated = said(clause, witness, { negated: clause.negated !== (inner?.negated ?? false) });
  return { ...stated, tentative: stated.tentative || isBounded || Boolean(isVague) };
}
