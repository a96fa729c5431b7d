import { type Clause, hasParticle, isHandling, isMotion, takeAdjunct } from "../grammar/clause.ts";
import { isOpeningNoun } from "../grammar/nouns.ts";
import type { Verb } from "../grammar/verbs.ts";
import { notUnderstood, Unclear, unclearSight } from "../unclear.ts";
import { attend, readMissing, readSeeing, restatesLastMove } from "./attention.ts";
import { readAboutThings } from "./description.ts";
import { readFollowing } from "./following.ts";
import { readHandling, WITHIN } from "./handling.ts";
import { readHearing, readTrusting } from "./hearing.ts";
import { readFinding, readLooking, readShowing } from "./looking.ts";
import { readMotion, readPresence } from "./motion.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { readSpeech } from "./speech.ts";
import { readHaving, readMention, readState, requireAfterMove } from "./standing.ts";
import { readSwapping } from "./swapping.ts";
import { isRoom, isTracked } from "./things.ts";
import {
  isSneaking,
  passTime,
  recalledAbsentees,
  requireInOrder,
  requireNoFlashback,
} from "./time.ts";

/** Reads a sentence's clauses, given in the order in which things happen. */
export function readClauses(story: Narrative, clauses: Clause[]): void {
  let subject: string[] = [];
  let addressees: string[] | null = null;
  let sneaks = false;
  const accountedFor: string[] = [];
  const recalled: string[] = [];
  for (const clause of clauses) {
    requireInOrder(story, clause, clauses);
    const isShared = clause.subject.length === 0;
    if (isShared && subject.length === 0) throw notUnderstood();
    const who = isShared ? subject : actorsOf(story, clause);
    passTime(story, clause, accountedFor);
    if (clause.link) accountedFor.push(...who);
    const returners = clause.link ? recalledAbsentees(story, who, clauses) : [];
    sneaks = isSneaking(clause) || (isShared && sneaks);
    if (isHandling(clause) || (sneaks && clause.objects.length > 0)) clause.covert ||= sneaks;
    const { lastMove } = story;
    const mustBeAlone = takeAlone(clause);
    if (who.length === 0) readAboutThings(story, clause);
    else if (/^(?:tell|call)$/.test(clause.verb.class) && !clause.negated && !clause.passive) {
      const to = readSpeech(story, who, clause, addressees ?? []);
      addressees = clause.content || clause.tail.length > 0 ? null : to;
    } else readerOf(story, clause)(story, who, clause);
    if (mustBeAlone) requireAlone(story, who);
    if (story.lastMove !== lastMove) requireNoFlashback(story, who, clauses);
    recalled.push(...returners.filter((person) => !story.isPresent(person)));
    subject = who;
    story.people.turnTo(who);
  }
  if (addressees) throw new Unclear("It does not say what is said.");
  for (const person of recalled) story.unplaced.add(person);
  story.tense = clauses.findLast((clause) => clause.tense)?.tense ?? story.tense;
}

/** Takes "alone" out of the clause, and says whether it claims that nobody else is in the room. */
function takeAlone(clause: Clause): boolean {
  if (!hasParticle(clause, /^alone$/)) return false;
  clause.particles = clause.particles.filter((particle) => particle !== "alone");
  return !isMotion(clause) || clause.objects.some(isPersonal);
}

function requireAlone(story: Narrative, who: string[]): void {
  const present = story.people.all.filter((person) => story.isPresent(person));
  const isCompany = present.length > 1 && present.some((person) => !who.includes(person));
  if (isCompany) throw new Unclear("Somebody is said to be alone, but the others have not left.");
}

/** Empty where the clause is about things. A passive's agent becomes its subject. */
function actorsOf(story: Narrative, clause: Clause): string[] {
  const isByPerson = clause.adjuncts.some(
    (it) => it.preposition === "by" && it.phrases.every(isPersonal),
  );
  const agent = clause.passive && isByPerson ? takeAdjunct(clause, /^by$/) : null;
  if (agent) Object.assign(clause, { subject: [agent], objects: clause.subject, passive: false });
  const isThings =
    clause.subject[0]?.name === "they" &&
    clause.verb.class === "be" &&
    story.things.focus[0]?.name.endsWith("s");
  if (isThings || !clause.subject.every(isPersonal)) return [];
  return story.people.resolve(clause.subject, (person) => suits(story, person, clause));
}

/** Only somebody who is out can come back, and only somebody present can move things. */
function suits(story: Narrative, person: string, clause: Clause): boolean {
  const { class: kind } = clause.verb;
  const isAwayWord =
    hasParticle(clause, /^(?:away|out|outside)$/) || clause.objects[0]?.name === "gone";
  const isOut = /^(?:be|stay)$/.test(kind) && (isAwayWord || clause.link === "while");
  const comesBack =
    /^(?:come|return)$/.test(kind) || (kind === "go" && hasParticle(clause, /^back$/));
  if (isOut || comesBack) return !story.isPresent(person);
  if (/^(?:hear|trust)$/.test(kind))
    return story.lastEvent?.kind !== "tell" || story.lastEvent.who !== person;
  if (kind === "wake") return story.attention.has(person);
  if (clause.negated && kind === "see")
    return story.lastMove?.event.kind !== "move" || story.lastMove.event.who !== person;
  return !isHandling(clause) || story.isPresent(person);
}

type Reader = (story: Narrative, who: string[], clause: Clause) => void;

const READERS: Partial<Record<Verb["class"], Reader>> = {
  go: readMotion,
  come: readMotion,
  return: readMotion,
  leave: readMotion,
  see: readPerceiving,
  look: readPerceiving,
  open: readPerceiving,
  find: readFinding,
  have: readHaving,
  close: readMention,
  pastime: readMention,
  sleep: readSleeping,
  wake: readWaking,
};

/** The reader of a clause whose subject is people. */
function readerOf(story: Narrative, clause: Clause): Reader {
  const { class: kind, base } = clause.verb;
  const isFound = clause.passive && /^(?:have|find)$/.test(kind);
  if (kind === "be" || kind === "stay" || isFound || isRoaming(clause)) return readState;
  if (kind === "like" || (base === "remember" && clause.tail[0] === "where" && !clause.negated))
    return readMention;
  if (kind === "hear" && !clause.passive) return readHearing;
  if (kind === "trust" && !clause.passive) return readTrusting;
  if (clause.negated && kind === "see" && clause.content?.verb.class === "see")
    return readUnseenWatcher;
  if (clause.negated && (kind === "see" || kind === "look")) return readMissing;
  if (clause.negated && kind === "tell" && clause.adjuncts.length === 0) return readMention;
  if (clause.negated) throw new Unclear("It says what does not happen, which is not understood.");
  if (clause.passive || /^(?:know|realize|realise)$/.test(base)) throw notUnderstood();
  if (base === "follow") return readFollowing;
  if (base === "show") return readShowing;
  if (isLookingBack(clause)) return readLookingBack;
  if (isTransitive(story, clause)) return readHandling;
  if (/^(?:swap|switch|exchange)$/.test(base)) return readSwapping;
  const reader = READERS[kind] ?? (isPassage(story, clause) ? readMotion : null);
  if (!reader) throw new Unclear(`The verb "${base}" is not understood here.`);
  return reader;
}

/** "Anne doesn't know that Sally is watching." */
function readUnseenWatcher(story: Narrative, who: string[], { content }: Clause): void {
  if (!content || content.negated) throw notUnderstood();
  story.aside(who);
  readClauses(story, [{ ...content, covert: true }]);
}

function readSleeping(story: Narrative, who: string[], clause: Clause): void {
  requireAfterMove(story, who, clause);
  readPresence(story, who, clause);
  attend(story, who, "unseeing", !clause.link);
}

function readWaking(story: Narrative, who: string[]): void {
  for (const person of who) {
    story.attention.delete(person);
    story.cameBack.add(person);
  }
  story.add({ kind: "aside", who, wakes: true });
}

function isLookingBack({ verb, particles, objects, adjuncts }: Clause): boolean {
  const way = verb.base === "turn" ? /^(?:back|around)$/ : /^(?:back|up)$/;
  const isBare = objects.length + adjuncts.length === 0 && particles.length > 0;
  return (
    /^(?:look|glance|turn)$/.test(verb.base) && isBare && particles.every((it) => way.test(it))
  );
}

/** "Looks back" and "turns around" end a lapse. With none to end, they could mean anything. */
function readLookingBack(story: Narrative, who: string[]): void {
  const hasLapsed = (person: string): boolean =>
    story.isPresent(person) && (story.attention.get(person)?.kind ?? "watching") !== "watching";
  if (!who.every(hasLapsed)) throw unclearSight();
  readWaking(story, who);
}

/** Whether the clause has somebody take a thing up or set it down. */
function isTransitive(story: Narrative, { verb, objects, adjuncts, particles }: Clause): boolean {
  const [object] = objects;
  if (!object || object.kind === "person") return false;
  if (verb.class === "take" || verb.class === "put") return true;
  const goes = (pattern: RegExp): boolean => adjuncts.some((it) => pattern.test(it.preposition));
  if (verb.base === "move" || verb.base === "return") return true;
  if (verb.base === "store" || verb.base === "lock") return goes(WITHIN);
  if (verb.base === "leave") {
    return !isRoom(story.things.object(object)) && (goes(WITHIN) || particles.includes("there"));
  }
  const isOpenClass =
    /^(?:unknown|go)$/.test(verb.class) || /^(?:switch|swap|position)$/.test(verb.base);
  return (
    isOpenClass && (goes(/^into$/) || (goes(/^to$/) && isTracked(story.things.object(object))))
  );
}

/** "Wandering in the basement" says where people are, and "walks in the room" that they arrive. */
function isRoaming({ verb, progressive, adjuncts, link }: Clause): boolean {
  const isAimless = progressive || link === "while" || /^(?:wander|stroll)$/.test(verb.base);
  return verb.class === "go" && isAimless && /^(?:in|on|at)$/.test(adjuncts[0]?.preposition ?? "");
}

/** Any verb with "into", "out of" or "from" a room, and no object, is a way of coming or going. */
function isPassage(story: Narrative, { verb, objects, adjuncts, particles }: Clause): boolean {
  if (!/^(?:unknown|put|take|pastime)$/.test(verb.class) || objects.length > 0) return false;
  const [adjunct] = adjuncts;
  if (!adjunct)
    return (
      /^(?:get|slip)$/.test(verb.base) && /^(?:back|out|away|in|home)$/.test(particles[0] ?? "")
    );
  const [place] = adjunct.phrases;
  const isPath = /^(?:into|out-of|from|to)$/.test(adjunct.preposition) && verb.class !== "pastime";
  return isPath && place?.kind === "thing" && isRoom(story.things.place(place));
}

function readPerceiving(story: Narrative, who: string[], clause: Clause): void {
  const isInto = clause.adjuncts.some(
    ({ preposition, phrases: [place] }) =>
      /^(?:in|into|inside)$/.test(preposition) &&
      clause.objects.length === 0 &&
      !isOpeningNoun(place?.name ?? ""),
  );
  const isThrough = clause.adjuncts.some(({ preposition }) => preposition === "through");
  const isWatching =
    clause.verb.class === "see"
      ? !isInto
      : isThrough || (clause.progressive && !isInto && clause.adjuncts.length === 0);
  if (!isWatching) {
    readLooking(story, who, clause);
    return;
  }
  readSeeing(story, who, clause, (content) => {
    if (!restatesLastMove(story, content)) readClauses(story, [content]);
  });
}
