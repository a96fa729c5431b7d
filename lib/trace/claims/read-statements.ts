import type { Matter } from "#lib/story/question.ts";
import type { Clause } from "./clause.ts";
import { isTimeLink } from "./parse-clauses.ts";
import type { Referents } from "./referents.ts";
import type { Content, Happening, Statement, Time } from "./statement.ts";

const DEEPEST_BELIEF = 10;

/** What an asserted clause says, with the clauses that it holds. */
export function readStatements(clause: Clause, referents: Referents): Statement[] {
  if (isPresence(clause)) return presence(clause);
  switch (clause.verb) {
    case "move":
    case "enter":
    case "leave":
    case "tell":
      return narration(clause, referents);
    case "stay":
    case "be":
      return clause.who.length > 0 ? narration(clause, referents) : location(clause, referents);
    case "see":
    case "lastSee":
    case "hear":
      return perception(clause, referents);
    case "know":
    case "think":
    case "look":
      return attitude(clause, referents);
    case "trust":
      return trust(clause);
    default:
      return clause.time ? readStatements({ ...clause.time, link: "main" }, referents) : [];
  }
}

function said(clause: Clause, content: Content, changes: Partial<Statement> = {}): Statement {
  let { start, end, tentative } = clause;
  for (const part of [clause.inner, clause.time]) {
    for (let inner = part; inner; inner = inner.inner) {
      start = Math.min(start, inner.start);
      end = Math.max(end, inner.end);
      tentative ||= inner.tentative;
    }
  }
  const { who, rivals, negated } = clause;
  return { who, rivals, negated, tentative, start, end, ...content, ...changes } as Statement;
}

function pickOf({
  marks,
  pointsBack,
  isNoun,
  isPassive,
  container,
  who,
}: Clause): Happening["pick"] {
  if (marks.has("later")) return "later";
  if (marks.has("any")) return "any";
  if (marks.has("every")) return "every";
  if (isNoun && (marks.has("last") || marks.has("end"))) return "last";
  if (isNoun && (marks.has("first") || marks.has("initial"))) return "first";
  return container === null && who.length === 0 && (pointsBack || isNoun || isPassive)
    ? "that"
    : "some";
}

function actOf(clause: Clause): Happening["act"] | null {
  const { verb, object, container, room } = clause;
  if (verb === "enter") return object !== null && container !== null ? "move" : "enter";
  if (verb === "leave") return object !== null || clause.isPassive ? null : "leave";
  if (verb === "move") return room && object === null && clause.who.length > 0 ? "enter" : "move";
  if (verb === "stay") return clause.who.length > 0 ? "stay" : null;
  if (verb === "happen") return "any";
  return verb === "tell" ? "tell" : null;
}

function happeningOf(clause: Clause | null, act = clause && actOf(clause)): Happening | null {
  return clause && act && describe(clause, act);
}

function describe(clause: Clause, act: Happening["act"]): Happening {
  const content = act === "tell" ? (clause.inner ?? clause) : clause;
  // In "Ann was told", the subject is the hearer.
  const isTold = act === "tell" && clause.isPassive && clause.whom.length === 0;
  const isPrivate = clause.marks.has("private");
  return {
    act,
    who: isTold || act === "any" ? [] : clause.who,
    hearers: isTold ? clause.who : clause.whom,
    object: content.object,
    container: content.negated && content !== clause ? null : content.container,
    from: clause.from,
    room: content.room || null,
    topic: content.topic ?? clause.topic,
    isPrivate: isPrivate || clause.marks.has("public") ? isPrivate : null,
    pick: pickOf(clause),
  };
}

/** "It", "this", "the new place": whatever was last spoken of. */
function thatEvent(clause: Clause): Happening {
  const happening = describe({ ...clause, who: [], whom: [], room: null, pointsBack: true }, "any");
  const isLatest = clause.marks.has("current") || clause.marks.has("end");
  return isLatest ? { ...happening, pick: "last" } : happening;
}

function timeOf(...clauses: Clause[]): Time {
  const relative = clauses[0]?.time;
  const to = happeningOf(relative ?? null);
  if (relative && isTimeLink(relative.link)) {
    return to && !relative.negated
      ? { kind: "relative", relation: relative.link, to }
      : { kind: "past" };
  }
  for (const kind of ["initial", "now", "end", "current"] as const) {
    if (clauses.some((clause) => clause.marks.has(kind))) return { kind };
  }
  return { kind: clauses[0]?.isPast && !clauses[0].hasModal ? "past" : "unsaid" };
}

function placeOf(clause: Clause, referents: Referents): { matter: Matter; value: string } | null {
  const thing = clause.object ?? referents.object;
  const container = clause.container ?? (clause.saysThere ? referents.place : null);
  if (thing === null) return null;
  if (container !== null) return { matter: { kind: "container", thing }, value: container };
  return clause.room ? { matter: { kind: "room", thing }, value: clause.room } : null;
}

function isPresence({ verb, who, room, saysThere, container }: Clause): boolean {
  if (who.length === 0) return false;
  return verb === "present" || (verb === "be" && !container && (room !== null || saysThere));
}

function presence(clause: Clause): Statement[] {
  const { time, inner } = clause;
  const during = time?.link === "when" ? time : inner;
  if (during?.verb === "be" && during.object && during.container) {
    const { object, container: place } = during;
    return [
      said(clause, { kind: "sighting", object, place, isLast: false, time: { kind: "past" } }),
    ];
  }
  const happening = happeningOf(during);
  if (happening) return [said(clause, { kind: "witness", happening, how: "presence" })];
  const isRetold = clause.verb === "be" && !clause.negated && !time && clause.marks.size === 0;
  if (isRetold) return [said(clause, { kind: "event", happening: describe(clause, "stay") })];
  const witness: Content = { kind: "witness", happening: thatEvent(clause), how: "presence" };
  return [said(clause, witness, clause.marks.has("every") ? {} : { tentative: true })];
}

function narration(clause: Clause, referents: Referents): Statement[] {
  const happening = happeningOf(clause);
  const { time } = clause;
  if (!happening) return clause.verb === "leave" ? location(clause, referents) : [];
  if (happening.act === "enter" && clause.container && clause.hasModal) {
    return attitude({ ...clause, verb: "look" }, referents);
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
    const event = said({ ...clause, time: null }, { kind: "event", happening });
    const how = time.verb === "see" ? "sense" : "presence";
    return [event, said({ ...time, time: clause }, { kind: "witness", happening, how })];
  }
  if (time?.verb === "be" && time.link === "when" && time.container) {
    return location({ ...time, time: { ...clause, link: "when", time: null } }, referents);
  }
  if (time?.verb === "stay" && time.link === "when") {
    return presence({ ...time, time: { ...clause, link: "when", time: null } });
  }
  const other = happeningOf(time);
  if (time && other && !clause.negated && !time.negated) {
    const relation = time.link === "when" && clause.marks.has("already") ? "before" : time.link;
    if (relation === "before" || relation === "after") {
      return [said(clause, { kind: "order", happening, relation, other })];
    }
  }
  if (clause.marks.has("firstTo") || clause.marks.has("lastTo")) {
    const end = clause.marks.has("firstTo") ? "first" : "last";
    return [said(clause, { kind: "rank", happening, end })];
  }
  const isBare = clause.who.length === 0 && clause.container === null;
  const events = isBare || (clause.isNoun && !clause.container) ? [] : [clause];
  const isLimited =
    clause.negated && (time !== null || happening.pick !== "some" || !clause.object);
  return [
    ...events.map(() =>
      said(
        { ...clause, time: null },
        { kind: "event", happening },
        isLimited ? { tentative: true } : {},
      ),
    ),
    ...(time ? readStatements({ ...time, link: "main", tentative: true }, referents) : []),
  ];
}

function location(clause: Clause, referents: Referents): Statement[] {
  const place = placeOf(clause, referents);
  if (!place || (clause.object === null && clause.marks.size === 0) || clause.byNarrator) return [];
  const changes = clause.object === null || clause.saysThere ? { tentative: true } : {};
  const time = timeOf(clause);
  if (clause.time && isPresence(clause.time) && clause.time.link === "when") {
    return presence({ ...clause.time, time: { ...clause, verb: "be", link: "when", time: null } });
  }
  return [said(clause, { kind: "location", ...place, time }, { who: [], ...changes })];
}

function perception(clause: Clause, referents: Referents): Statement[] {
  const { inner } = clause;
  if (clause.who.length === 0) return [];
  const happening = happeningOf(inner);
  if (happening && inner) {
    const pick = happening.pick === "that" || happening.pick === "some" ? pickOf(clause) : null;
    const picked = pick === "any" || pick === "every" ? { ...happening, pick } : happening;
    const negated = clause.negated !== inner.negated;
    const witness = said(clause, { kind: "witness", happening: picked, how: "sense" }, { negated });
    return [witness, ...leftBefore(clause, inner, referents)];
  }
  const seen = inner?.verb === "be" ? inner : clause;
  if (clause.verb === "hear") {
    const told = { ...describe(seen, "tell"), who: clause.whom, hearers: [] };
    return [said(clause, { kind: "witness", happening: told, how: "sense" })];
  }
  const isLast = clause.verb === "lastSee" || clause.marks.has("last") || clause.marks.has("only");
  const object = seen.object ?? referents.object;
  const place = seen.container ?? (seen.saysThere ? referents.place : null);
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
  if (clause.hasUnknown && !clause.negated && clause.whom.length === 0) return [];
  const during = clause.time?.link === "when" ? happeningOf(clause.time) : null;
  const witness: Content = {
    kind: "witness",
    happening: during ?? thatEvent(clause),
    how: "sense",
  };
  const isVague = clause.whom.length > 0 || (clause.object !== null && !clause.pointsBack);
  return [said(clause, witness, isVague ? { tentative: true } : {})];
}

/** "Ann saw Bo leave before the move" also says when Bo left. */
function leftBefore(outer: Clause, inner: Clause, referents: Referents): Statement[] {
  if (inner.verb !== "leave" || !outer.time || outer.negated) return [];
  return narration({ ...inner, time: outer.time, tentative: true }, referents);
}

function isBeliever(clause: Clause): boolean {
  return clause.verb === "think" || clause.verb === "know" || clause.verb === "look";
}

function attitude(clause: Clause, referents: Referents): Statement[] {
  if (clause.who.length === 0) return [];
  const believers = [clause];
  let last = clause;
  while (last.inner && isBeliever(last.inner)) {
    last = last.inner;
    believers.push(last);
  }
  const content = last.inner ?? last;
  // "Ann has no idea", "holds the belief": the noun adds no believer.
  const minds = believers.filter((mind, at) => at === 0 || mind.hasSubject);
  if (minds.length > DEEPEST_BELIEF) return [];
  const isAboutThing = content === last || (content.who.length === 0 && !actOf(content));
  const isSought = content.verb === "find" || (content.verb === "be" && !isPresence(content));
  const place = isAboutThing || isSought ? placeOf(content, referents) : null;
  const topic = content.topic && last.verb === "know" && !last.inner ? content.topic : null;
  const belief = topic ? { matter: { kind: "topic", topic } as const, value: "yes" } : place;
  if (belief) {
    const parts = content === last ? believers : [...believers, content];
    const denials = parts.filter((part) => part.negated).length;
    const isLoose =
      denials > 1 || minds.some((mind, at) => at > 0 && (mind.who.length !== 1 || mind.rivals[0]));
    const inner = minds.slice(1).flatMap((mind) => mind.who.slice(-1));
    const kind = last.verb === "look" && minds.length === 1 ? "action" : "belief";
    const isDone = kind === "action" && clause.isPast;
    const stated = said(clause, { kind, inner, ...belief, time: timeOf(clause, ...parts) });
    return [
      { ...stated, negated: denials === 1, tentative: stated.tentative || isLoose || isDone },
    ];
  }
  if (last !== clause) return readStatements({ ...last, tentative: true }, referents);
  if (clause.verb === "think" && clause.whom.length === 1 && !clause.inner) return trust(clause);
  return clause.verb === "look" ? [] : knowledge(clause, referents);
}

/** Knowing of an event, or thinking something of another person. */
function knowledge(clause: Clause, referents: Referents): Statement[] {
  const { inner } = clause;
  const happening = happeningOf(inner);
  if (
    inner &&
    (!happening || inner.negated || clause.verb === "think" || clause.time) &&
    inner.who[0]
  ) {
    const isFact = clause.verb === "know" && !clause.negated && !clause.tentative;
    const embedded = { ...inner, time: clause.time, tentative: inner.tentative || !isFact };
    if (!clause.negated) return readStatements(embedded, referents);
    if (!happening) return [];
  }
  if (clause.verb !== "know") return [];
  if (happening) return [said(clause, { kind: "witness", happening, how: "knowledge" })];
  const isHeading = clause.isNoun && !clause.negated && !clause.object;
  if (isHeading || (inner && inner.verb !== "be") || clause.whom.length > 0) return [];
  const asksWhere = inner !== null || (clause.object !== null && !clause.pointsBack);
  const known = thatEvent(clause);
  const witness: Content = {
    kind: "witness",
    happening: asksWhere ? { ...known, pick: "last" } : known,
    how: "knowledge",
  };
  const isClear = clause.negated && (asksWhere || clause.pointsBack || known.pick === "last");
  return [said(clause, witness, isClear ? {} : { tentative: true })];
}

function trust(clause: Clause): Statement[] {
  const [speaker] = clause.inner?.verb === "tell" ? clause.inner.who : clause.whom;
  return speaker && clause.who.length > 0 ? [said(clause, { kind: "trust", speaker })] : [];
}
