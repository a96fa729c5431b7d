// Clauses about thinking, knowing, looking and trusting.
import type { Matter } from "#lib/story/question.ts";
import { type Clause, emptyClause } from "../grammar/clause.ts";
import type { Referents } from "../grammar/referents.ts";
import type { Content, Statement } from "../statement.ts";
import { witnessed } from "./read-perception.ts";
import {
  actOf,
  describe,
  happeningOf,
  isPresence,
  placeOf,
  said,
  thatEvent,
  timeOf,
} from "./slots.ts";

/** Reads what an attitude embeds, which may be a clause of any kind. */
type ClauseReader = (clause: Clause, referents: Referents) => Statement[];

const DEEPEST_BELIEF = 10;

function isBeliever(clause: Clause): boolean {
  return clause.verb === "think" || clause.verb === "know" || clause.verb === "look";
}

/** Neither "expects to look" nor "in Ann's mind, she thinks" goes a level deeper. */
function addsBeliever(outer: Clause, inner: Clause): boolean {
  return inner.hasSubject && !(outer.isNoun && outer.who[0] === inner.who[0]);
}

/** In "in his mind, Bo thinks...", the mind is that of the person asked about, if it can be. */
function withViewer(clause: Clause, { asked }: Referents): Clause {
  const [viewer = "", viewed] = asked;
  const isOfAnother =
    clause.isNoun && clause.inner?.who[0] === clause.who[0] && clause.who[0] === viewed;
  return isOfAnother && clause.rivals.includes(viewer)
    ? { ...clause, who: [viewer], rivals: [] }
    : clause;
}

/** Not to know that a thing is in a place is to have missed its going there. */
function ignorance(
  clause: Clause,
  { matter, value }: { matter: Matter; value: string },
): Statement[] {
  if (clause.verb !== "know" || !clause.negated || matter.kind !== "container") return [];
  const move = describe(
    { ...emptyClause("main", clause), object: matter.thing, container: value },
    "move",
  );
  return [
    said(clause, { kind: "witness", happening: move, how: "knowledge" }, { tentative: true }),
  ];
}

/** In "Ann thinks she will look there", "she" is somebody else if it can be. */
function believerIn(mind: Clause, outer: Clause | undefined, { asked }: Referents): string[] {
  const [named = ""] = mind.who;
  if (named !== outer?.who[0]) return mind.who.slice(-1);
  const nextAsked = asked.includes(named) ? asked[asked.indexOf(named) + 1] : undefined;
  return [mind.rivals[0] ?? nextAsked ?? named];
}

export function attitude(written: Clause, referents: Referents, read: ClauseReader): Statement[] {
  const clause = withViewer(written, referents);
  if (clause.who.length === 0 || clause.inner?.link === "if") return [];
  const believers = [clause];
  let last = clause;
  while (last.inner && isBeliever(last.inner)) {
    last = last.inner;
    believers.push(last);
  }
  const content = last.inner ?? last;
  const minds = believers.filter(
    (mind, at) => at === 0 || addsBeliever(believers[at - 1] as Clause, mind),
  );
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
      denials > 1 ||
      minds.some((mind, at) => at > 0 && (mind.who.length !== 1 || mind.rivals.length > 1));
    const inner = minds.slice(1).flatMap((mind, at) => believerIn(mind, minds[at], referents));
    const kind = last.verb === "look" && minds.length === 1 ? "action" : "belief";
    const isDone = kind === "action" && clause.isPast;
    const stated = said(clause, { kind, inner, ...belief, time: timeOf(clause, ...parts) });
    return [
      { ...stated, negated: denials === 1, tentative: stated.tentative || isLoose || isDone },
      ...(minds.length === 1 && denials === 1 ? ignorance(clause, belief) : []),
    ];
  }
  if (last !== clause) return read({ ...last, tentative: true }, referents);
  const isOfWords = clause.inner
    ? clause.inner.verb === "tell" && clause.inner.isNoun
    : clause.whom.length === 1;
  if (clause.verb === "think" && isOfWords) return trust(clause);
  return clause.verb === "look" ? [] : knowledge(clause, referents, read);
}

/** Knowing of an event, or thinking something of another person. */
function knowledge(clause: Clause, referents: Referents, read: ClauseReader): Statement[] {
  const { inner } = clause;
  const happening = happeningOf(inner);
  if (
    inner &&
    (!happening || inner.negated || clause.verb === "think" || clause.time) &&
    inner.who[0]
  ) {
    const isFact = clause.verb === "know" && !clause.negated && !clause.tentative;
    const embedded = { ...inner, time: clause.time, tentative: inner.tentative || !isFact };
    if (!clause.negated) return read(embedded, referents);
    if (!happening) return [];
  }
  if (clause.verb !== "know") return [];
  if (happening) return [witnessed(clause, happening, "knowledge")];
  const isHeading = clause.isNoun && !clause.negated && !clause.object;
  if (isHeading || (inner && inner.verb !== "be") || clause.whom.length > 0) return [];
  const asksWhere = inner !== null || (clause.object !== null && !clause.pointsBack);
  const known = thatEvent({
    ...clause,
    isNoun: true,
    pointsBack: clause.pointsBack || !clause.negated,
  });
  const witness: Content = {
    kind: "witness",
    happening: { ...known, pick: asksWhere && clause.negated ? "last" : known.pick },
    how: "knowledge",
  };
  const isClear = clause.negated && (asksWhere || clause.pointsBack || !clause.isNoun);
  return [said(clause, witness, isClear ? {} : { tentative: true })];
}

export function trust(clause: Clause): Statement[] {
  const [speaker] = clause.inner?.verb === "tell" ? clause.inner.who : clause.whom;
  return speaker && clause.who.length > 0 ? [said(clause, { kind: "trust", speaker })] : [];
}
