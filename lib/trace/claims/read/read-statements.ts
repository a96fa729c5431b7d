import { type Clause, emptyClause } from "../grammar/clause.ts";
import type { Referents } from "../grammar/referents.ts";
import type { Content, Happening, Statement } from "../statement.ts";
import { attitude, trust } from "./read-attitude.ts";
import { perception, presence } from "./read-perception.ts";
import { happeningOf, isPresence, placeOf, said, thatEvent, timeOf } from "./slots.ts";

/** What an asserted clause says, with the clauses that it holds. */
export function readStatements(clause: Clause, referents: Referents): Statement[] {
  if (clause.marks.has("lastTo") && isPresence(clause))
    return narration({ ...clause, verb: "leave", object: null }, referents);
  if (isPresence(clause)) return presence(clause);
  switch (clause.verb) {
    case "move":
    case "enter":
    case "leave":
    case "tell":
    case "happen":
      return narration(clause, referents);
    case "stay":
    case "be":
      if (clause.pointsBack && clause.time && !clause.container)
        return narration({ ...clause, verb: "happen" }, referents);
      return clause.who.length > 0 ? narration(clause, referents) : location(clause, referents);
    case "see":
    case "lastSee":
    case "hear":
      return [...perception(clause, referents), ...leftBefore(clause, referents)];
    case "know":
    case "think":
    case "look":
      return attitude(clause, referents, readStatements);
    case "trust":
      return trust(clause);
    case "like":
      return liking(clause);
    default:
      return clause.time ? readStatements({ ...clause.time, link: "main" }, referents) : [];
  }
}

function narration(clause: Clause, referents: Referents): Statement[] {
  const happening = happeningOf(clause);
  const { time } = clause;
  if (!happening) return clause.verb === "leave" ? location(clause, referents) : [];
  if (happening.act === "enter" && clause.container && clause.hasModal) {
    return attitude({ ...clause, verb: "look" }, referents, readStatements);
  }
  if (
    happening.act === "tell" &&
    happening.hearers.length > 0 &&
    (clause.isPassive || clause.negated)
  ) {
    const told = { ...happening, hearers: [] };
    const changes = { who: happening.hearers, rivals: [] };
    return [said(clause, { kind: "witness", happening: told, how: "sense" }, changes)];
  }
  if (time && (isPresence(time) || time.verb === "see") && time.link === "when") {
    const event = said({ ...clause, time: null }, { kind: "event", happening, follows: null });
    const how = time.verb === "see" ? "sense" : "presence";
    return [event, said({ ...time, time: clause }, { kind: "witness", happening, how })];
  }
  if (time?.verb === "be" && time.link === "when" && time.container) {
    return location({ ...time, time: { ...clause, link: "when", time: null } }, referents);
  }
  if (happening.act === "leave" && clause.negated && time && time.link !== "after") {
    // Not to have left by then is to have been there.
    return presence({
      ...clause,
      verb: "present",
      negated: false,
      time: { ...time, link: "when" },
    });
  }
  if (time?.verb === "stay" && time.link === "when") {
    return presence({ ...time, time: { ...clause, link: "when", time: null } });
  }
  const other = happeningOf(time);
  const isLasting = happening.act === "stay" || other?.act === "stay";
  if (time && other && !isLasting && !clause.negated && !time.negated) {
    const relation = time.link === "when" && clause.marks.has("already") ? "before" : time.link;
    if (relation === "before" || relation === "after") {
      // In "Bo left before she moved it", the mover cannot be Bo.
      const isGone = happening.act === "leave" && relation === "before" && other.act === "move";
      const isAnother = isGone && time.hasSubject && !time.isNoun && time.who[0] === clause.who[0];
      const event = isAnother ? { ...other, who: [] } : other;
      return [said(clause, { kind: "order", happening, relation, other: event })];
    }
  }
  if (happening.act === "leave" && clause.marks.has("already") && !time && !clause.negated) {
    const missed: Content = {
      kind: "witness",
      happening: thatEvent(emptyClause("main", clause)),
      how: "presence",
    };
    return [said(clause, missed, { negated: true, tentative: true })];
  }
  if (clause.marks.has("firstTo") || clause.marks.has("lastTo")) {
    const rank = clause.marks.has("firstTo") ? "first" : "last";
    return [said(clause, { kind: "rank", happening, rank })];
  }
  const background = time
    ? readStatements({ ...time, link: "main", tentative: true }, referents)
    : [];
  return [...retold(clause, happening), ...background];
}

function retold(clause: Clause, happening: Happening): Statement[] {
  const { marks, negated } = clause;
  const deniesMore =
    negated &&
    happening.act === "move" &&
    happening.pick === "later" &&
    !clause.time &&
    clause.object !== null;
  if (deniesMore) return [said(clause, { kind: "event", happening, follows: null })];
  if (clause.container === null && (clause.who.length === 0 || clause.isNoun)) return [];
  // "She does not move it" may be said of one stretch of the story.
  const isOfAllTime =
    clause.isPast && !clause.time && happening.pick === "some" && clause.object !== null;
  const wasNeverIn =
    clause.isNever &&
    clause.word.startsWith("enter") &&
    happening.room !== null &&
    !clause.time &&
    marks.size === 0;
  const ownTurn = marks.has("ownSequel") ? "own" : null;
  const event: Content = {
    kind: "event",
    happening,
    follows: marks.has("sequel") ? "any" : ownTurn,
  };
  return [
    said(
      clause.time ? { ...clause, time: null } : clause,
      event,
      negated && !isOfAllTime && !wasNeverIn ? { tentative: true } : {},
    ),
  ];
}

function location(clause: Clause, referents: Referents): Statement[] {
  const place = placeOf(clause, referents);
  if (!place || (clause.object === null && clause.marks.size === 0) || clause.byNarrator) return [];
  const changes = clause.object === null || clause.saysThere ? { tentative: true } : {};
  const time = timeOf(clause);
  if (clause.time?.verb === "see" && clause.time.link === "when" && !clause.time.inner) {
    return perception({ ...clause.time, inner: { ...clause, verb: "be", time: null } }, referents);
  }
  if (clause.time && isPresence(clause.time) && clause.time.link === "when") {
    return presence({ ...clause.time, time: { ...clause, verb: "be", link: "when", time: null } });
  }
  return [said(clause, { kind: "location", ...place, time }, { who: [], ...changes })];
}

/** "Ann saw Bo leave before the move" also says when Bo left. */
function leftBefore(outer: Clause, referents: Referents): Statement[] {
  const { inner, who } = outer;
  if (inner?.verb !== "leave" || who.length === 0 || !outer.time || outer.negated) return [];
  return narration({ ...inner, time: outer.time, tentative: true }, referents);
}

function liking(clause: Clause): Statement[] {
  const thing = clause.pointsBack ? null : (clause.object ?? clause.container);
  return thing && clause.who.length > 0 && !clause.negated
    ? [said(clause, { kind: "liking", thing })]
    : [];
}
