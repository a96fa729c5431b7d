// What a clause's slots stand for in the story's terms.
import type { Matter } from "#lib/story/question.ts";
import type { Clause } from "../grammar/clause.ts";
import { isTimeLink } from "../grammar/clause.ts";
import type { Referents } from "../grammar/referents.ts";
import type { Content, Happening, Statement, Time } from "../statement.ts";

export function said(
  clause: Clause,
  content: Content,
  changes: Partial<Statement> = {},
): Statement {
  let { start, end, tentative } = clause;
  for (const part of [clause.inner, clause.time]) {
    for (let inner = part; inner; inner = inner.inner) {
      start = Math.min(start, inner.start);
      end = Math.max(end, inner.end);
      tentative ||= inner.tentative;
    }
  }
  const { who, rivals, negated } = clause;
  return Object.assign(
    { who, rivals, negated, tentative, supposed: false, start, end },
    content,
    changes,
  ) as Statement;
}

function pickOf({
  marks,
  pointsBack,
  isNoun,
  isPassive,
  container,
  who,
}: Clause): Happening["pick"] {
  if (marks.has("second")) return isNoun ? "second" : "later";
  if (marks.has("third")) return isNoun ? "third" : "later";
  if (marks.has("later")) return "later";
  if (marks.has("any")) return "any";
  if (marks.has("every")) return "every";
  if (isNoun && pointsBack) return "that";
  if (isNoun && (marks.has("last") || marks.has("end"))) return "last";
  if (isNoun && (marks.has("first") || marks.has("initial"))) return "first";
  if (container !== null || who.length > 0) return "some";
  if (isNoun || isPassive) return "the";
  return pointsBack ? "that" : "some";
}

export function actOf(clause: Clause): Happening["act"] | null {
  const { verb, object, container, room } = clause;
  if (verb === "enter") return object !== null && container !== null ? "move" : "enter";
  if (verb === "leave") return object !== null || clause.isPassive ? null : "leave";
  if (verb === "move") return room && object === null && clause.who.length > 0 ? "enter" : "move";
  if (verb === "stay") return clause.who.length > 0 ? "stay" : null;
  if (verb === "happen") return "any";
  // "The key is mentioned" speaks of the story itself.
  const isSpeech = clause.isNoun || clause.who.length + clause.whom.length > 0 || object === null;
  return verb === "tell" && isSpeech ? "tell" : null;
}

export function happeningOf(
  clause: Clause | null,
  act = clause && actOf(clause),
): Happening | null {
  return clause && act && describe(clause, act);
}

export function describe(clause: Clause, act: Happening["act"]): Happening {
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
export function thatEvent(clause: Clause): Happening {
  const happening = describe(
    {
      ...clause,
      who: [],
      whom: [],
      room: null,
      isPassive: true,
      isNoun: clause.isNoun || clause.object === null,
    },
    "any",
  );
  const isLatest = clause.marks.has("current") || clause.marks.has("end");
  return isLatest ? { ...happening, pick: "last" } : happening;
}

export function timeOf(...clauses: Clause[]): Time {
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
  if (clauses[0]?.marks.has("still") && !clauses[0].isPast) return { kind: "now" };
  const isPast = clauses[0]?.isPast && !clauses[0].hasModal;
  const isEarlier = clauses.some(({ marks, verb }) => marks.has("first") && verb !== "look");
  return { kind: isPast || isEarlier ? "past" : "unsaid" };
}

export function placeOf(
  clause: Clause,
  referents: Referents,
): { matter: Matter; value: string } | null {
  const thing = clause.object ?? referents.object;
  // "The jar is where she will look."
  const pointsThere = clause.saysThere || (clause.link === "where" && clause.verb === "look");
  const container = clause.container ?? (pointsThere ? referents.place : null);
  if (thing === null) return null;
  if (container !== null) return { matter: { kind: "container", thing }, value: container };
  return clause.room ? { matter: { kind: "room", thing }, value: clause.room } : null;
}

export function isPresence({ verb, who, room, saysThere, container, marks }: Clause): boolean {
  if (who.length === 0) return false;
  if (verb === "stay") return marks.has("every");
  return verb === "present" || (verb === "be" && !container && (room !== null || saysThere));
}
