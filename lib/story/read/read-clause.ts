import {
  attend,
  readFinding,
  readLooking,
  readMissing,
  readSeeing,
  restatesLastMove,
} from "./attention.ts";
import { type Clause, hasParticle, takeAdjunct } from "./clauses.ts";
import { readAboutThings } from "./description.ts";
import { objectOf, placeIn, placeOf, readHandling, WITHIN } from "./handling.ts";
import { readMotion, readPresence } from "./motion.ts";
import type { Narrative } from "./narrative.ts";
import { isOpeningNoun, TRAITS } from "./nouns.ts";
import { isPersonal } from "./people.ts";
import { readSpeech } from "./speech.ts";
import { isFurniture, isRoom, isTracked } from "./things.ts";
import { notUnderstood, Unclear } from "./unclear.ts";

/** Reads a sentence's clauses, given in the order in which things happen. */
export function readClauses(story: Narrative, clauses: Clause[]): void {
  let subject: string[] = [];
  let addressees: string[] | null = null;
  for (const clause of clauses) {
    requireInOrder(story, clause, clauses);
    const isShared = clause.subject.length === 0;
    if (isShared && subject.length === 0) throw notUnderstood();
    const who = isShared ? subject : actorsOf(story, clause);
    if (who.length === 0) readAboutThings(story, clause);
    else if (/^(?:tell|call)$/.test(clause.verb.class) && !clause.negated && !clause.passive) {
      const to = readSpeech(story, who, clause, addressees ?? []);
      addressees = clause.content || clause.tail.length > 0 ? null : to;
    } else readAboutPeople(story, who, clause);
    subject = who;
    story.people.turnTo(who);
  }
  if (addressees) throw new Unclear("It does not say what is said.");
}

/** "Anne had moved it" tells of something before the sentences already read. */
function requireInOrder(story: Narrative, clause: Clause, clauses: Clause[]): void {
  const isRecalled = clause.perfect && !clause.link && !clause.negated;
  const followsArrival = story.lastEvent?.kind === "enter" && story.wentOut.size > 0;
  if (
    isRecalled &&
    story.lastEvent &&
    (clause.pluperfect || followsArrival || clauses[0]?.link === "when")
  ) {
    throw new Unclear("It tells of something that happened earlier.");
  }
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
  if (kind === "wake") return story.attention.has(person);
  if (clause.negated && kind === "see")
    return story.lastMove?.event.kind !== "move" || story.lastMove.event.who !== person;
  return /^(?:take|put)$/.test(kind) ? story.isPresent(person) : true;
}

function readAboutPeople(story: Narrative, who: string[], clause: Clause): void {
  const { class: kind, base } = clause.verb;
  if (kind === "be" || kind === "stay" || (clause.passive && /^(?:have|find)$/.test(kind))) {
    return readState(story, who, clause);
  }
  if (kind === "like") return readMention(story, who, clause);
  if (clause.negated && (kind === "see" || kind === "look")) return readMissing(story, who, clause);
  if (clause.negated) throw new Unclear("It says what does not happen, which is not understood.");
  if (clause.passive) throw notUnderstood();
  if (base === "remember" && clause.tail[0] === "where") return story.aside(who);
  if (base === "know" || base === "realize" || base === "realise") throw notUnderstood();
  if (isTransitive(story, clause)) return readHandling(story, who, clause);
  switch (kind) {
    case "go":
    case "come":
    case "return":
    case "leave":
      return isRoaming(clause) ? readState(story, who, clause) : readMotion(story, who, clause);
    case "see":
    case "look":
    case "open":
      return readPerceiving(story, who, clause);
    case "find":
      return readFinding(story, who, clause);
    case "have":
      return readHaving(story, who, clause);
    case "close":
    case "pastime":
      return readMention(story, who, clause);
    case "sleep":
      readPresence(story, who, clause);
      return attend(story, who, "unseeing", !clause.link);
    case "wake":
      for (const person of who) story.attention.delete(person);
      return story.aside(who);
    default:
      if (!isPassage(story, clause))
        throw new Unclear(`The verb "${base}" is not understood here.`);
      return readMotion(story, who, clause);
  }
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
  if (!isWatching) return readLooking(story, who, clause);
  readSeeing(story, who, clause, (content) => {
    if (!restatesLastMove(story, content)) readClauses(story, [content]);
  });
}

function readState(story: Narrative, who: string[], clause: Clause): void {
  const state = clause.verb.class === "be" ? (clause.objects[0]?.name ?? "") : "";
  if (/^(?:asleep|fast asleep|blindfolded|distracted)$/.test(state) && !clause.negated) {
    if (state !== "distracted") readPresence(story, who, clause);
    return attend(
      story,
      who,
      state === "distracted" ? "distracted" : "unseeing",
      state !== "distracted" && !clause.link,
    );
  }
  const company = takeAdjunct(clause, /^with$/);
  const isCompany = company !== null && isPersonal(company);
  const everybody = isCompany ? [...who, ...story.people.resolve([company])] : who;
  if (company && !isCompany) {
    const toy = objectOf(story, company);
    if (toy.container) throw new Unclear(`It does not say where the ${toy.name} ends up.`);
    story.things.focus = [toy];
  }
  const isTrait = clause.objects.every(
    ({ name }) => TRAITS.has(name) || /^(?:gone|absent|playing|shopping)$/.test(name),
  );
  if (!isTrait && !/^(?:play|cook|study)$/.test(clause.verb.base)) throw notUnderstood();
  const isPlaced = readPresence(story, everybody, clause);
  const mayBeEngrossed =
    clause.link === "while" && !isPlaced && who.some((it) => story.isPresent(it));
  if (clause.adjuncts.length > 0 || mayBeEngrossed || (clause.negated && !isPlaced))
    throw notUnderstood();
  if (!isPlaced) story.aside(everybody);
}

function readHaving(story: Narrative, who: string[], clause: Clause): void {
  const spot = takeAdjunct(clause, WITHIN);
  if (clause.adjuncts.length > 0 || clause.objects.length === 0) throw notUnderstood();
  if (clause.objects.every(isPersonal))
    return story.aside([...who, ...story.people.resolve(clause.objects)]);
  const owner = who.length === 1 ? who[0] : undefined;
  const things = clause.objects.map((phrase) => story.things.object(phrase, owner));
  for (const thing of things) {
    if (spot) placeIn(story, thing, placeOf(story, spot, owner), spot.preposition);
    else if (thing.container) throw new Unclear(`It does not say where the ${thing.name} ends up.`);
    else if (isFurniture(thing)) story.things.lastContainer = thing;
  }
  const objects = things.filter((thing) => !isFurniture(thing));
  if (objects.length > 0) story.things.focus = objects;
  story.aside(who);
}

/** A liking, a smile or a closed lid changes nothing, but may bring in a thing for "it". */
function readMention(story: Narrative, who: string[], clause: Clause): void {
  const { class: kind } = clause.verb;
  const phrases = clause.objects.filter((phrase) => phrase.kind === "thing");
  const things = phrases.map((phrase) => objectOf(story, phrase));
  const isOnTracked = things.some(isTracked) || clause.objects.some(({ name }) => name === "it");
  const mayBeEngrossed = clause.link === "while" && who.some((person) => story.isPresent(person));
  const isPlaced =
    clause.adjuncts.some(({ phrases }) => !phrases.every(isPersonal)) ||
    clause.particles.length > 0;
  if (kind !== "like" && (isPlaced || mayBeEngrossed)) throw notUnderstood();
  if (kind === "pastime" && isOnTracked) throw notUnderstood();
  if (
    kind === "close" &&
    things.some(({ name }) => isOpeningNoun(name)) &&
    story.attention.size > 0
  )
    throw notUnderstood();
  const objects = things.filter((thing) => !isFurniture(thing) && !isOpeningNoun(thing.name));
  if (objects.length > 0)
    story.things.focus = [...new Set([...objects, ...story.things.focus.filter(isTracked)])];
  story.aside(who);
}
