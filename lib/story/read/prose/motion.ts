import { type Clause, hasParticle, takeAdjunct } from "../grammar/clause.ts";
import { isOpeningNoun, isRoomNoun, isSceneNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { verbOf } from "../grammar/verbs.ts";
import { notUnderstood, Unclear } from "../unclear.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { beInRoom, carrying, enter, exit, roomNamed, unsureOfRoom } from "./rooms.ts";
import { isFurniture, isRoom } from "./things.ts";

const OUTWARD = /^(?:out|outside|away|off|upstairs|downstairs|outdoors|elsewhere)$/;
const INWARD = /^(?:in|inside|indoors|here)$/;
const ERRAND = /^(?:walk|stroll|run|jog|swim|ride|lunch|dinner|break|shopping|holiday|vacation)$/;

/** Reads a coming or a going from its prepositions and particles, whatever its verb. */
export function readMotion(story: Narrative, who: string[], clause: Clause): void {
  const { class: kind } = clause.verb;
  const [object, another] = clause.objects;
  if (another) throw notUnderstood();
  if (kind === "leave" && object && isPersonal(object)) {
    leaveBehind(story, who, clause);
    return;
  }
  const companions = takeAdjunct(clause, /^with$/);
  if (companions && !isPersonal(companions)) throw carrying();
  const movers = companions ? [...who, ...story.people.resolve([companions])] : who;
  const isErrand = takeErrand(clause) || (kind === "go" && ERRAND.test(object?.name ?? ""));
  const source = takeAdjunct(clause, /^(?:from|out-of|outside)$/) ?? (kind === "leave" && object);
  const goal = takeAdjunct(clause, /^(?:into|inside|to|in|at|by|onto|for)$/);
  const target = goal ?? (kind === "come" || kind === "return" ? object : undefined);
  const isObjectRead = !object || object === source || object === target || isErrand;
  takeWayThrough(clause);
  if (!isObjectRead || clause.adjuncts.length > 0) throw notUnderstood();

  if (target?.name === "bed" && !target.determiner && kind === "go") {
    goToBed(story, movers);
  } else if (target && isSpotInRoom(story, target, goal?.preposition ?? clause.verb.base)) {
    if (source || hasParticle(clause, OUTWARD)) throw notUnderstood();
    if (movers.every((person) => story.isPresent(person))) story.aside(movers);
    else enter(story, movers, story.scene);
  } else if (target) {
    if (source && movers.every((person) => story.isPresent(person))) exit(story, movers, source);
    goTo(story, movers, target, clause);
  } else if (isInward(story, movers, clause)) {
    enter(story, movers, story.scene);
  } else if (source || kind === "leave" || isErrand || hasParticle(clause, OUTWARD)) {
    exit(story, movers, source || null);
  } else if (hasParticle(clause, /^home$/) && kind === "go") {
    if (
      movers.some((it) => !story.isPresent(it)) &&
      story.lastMove?.event.sentence !== story.sentence - 1
    ) {
      throw new Unclear("It is not clear whether home is where the story is set.");
    }
    exit(story, movers, null);
  } else if (clause.tail.length > 0 && kind === "go") {
    goInOrderTo(story, movers, clause.tail);
  } else throw notUnderstood();
}

/** "Ray leaves Sue in the den." */
function leaveBehind(story: Narrative, who: string[], clause: Clause): void {
  const stayers = story.people.resolve(clause.objects, (person) => !who.includes(person));
  const room = takeAdjunct(clause, /^in$/);
  const isTogether = stayers.every((person) => story.roomOf(person) === story.roomOf(who[0] ?? ""));
  if (!isTogether || clause.adjuncts.length + clause.particles.length > 0) throw notUnderstood();
  exit(story, who, room);
  story.aside(stayers);
}

function goToBed(story: Narrative, who: string[]): void {
  if (/bedroom$/.test(story.scene ?? "")) story.aside(who);
  else exit(story, who, null);
  for (const person of who) {
    story.attention.set(person, { kind: "unseeing", isOpenEnded: true, sentence: story.sentence });
  }
}

function takeErrand(clause: Clause): boolean {
  const { length } = clause.adjuncts;
  clause.adjuncts = clause.adjuncts.filter(
    ({ preposition, phrases }) =>
      !/^(?:for|on|to)$/.test(preposition) || !ERRAND.test(phrases[0]?.name ?? ""),
  );
  return clause.adjuncts.length < length;
}

function takeWayThrough(clause: Clause): void {
  const way = takeAdjunct(clause, /^through$/);
  if (way && !isOpeningNoun(way.name)) throw notUnderstood();
}

function isInward(story: Narrative, who: string[], clause: Clause): boolean {
  if (hasParticle(clause, OUTWARD) || clause.verb.class === "leave") return false;
  if (hasParticle(clause, INWARD) || hasParticle(clause, /^back$/)) return true;
  if (clause.verb.class === "return") return true;
  const isPlaced = who.every((person) => story.whereabouts.has(person) && story.isPresent(person));
  return clause.verb.class === "come" && !isPlaced && clause.particles.every((it) => it === "home");
}

/** "Goes to the basket" crosses the room, and "goes to the garden" leaves it. */
function isSpotInRoom(story: Narrative, target: Phrase, way: string): boolean {
  if (target.kind !== "thing") throw notUnderstood();
  if (isOpeningNoun(target.name)) throw unsureOfRoom();
  const place = story.things.place(target);
  if (isRoom(place)) return false;
  const isEntered = /^(?:into|inside|in|enter|reenter|re-enter)$/.test(way);
  if (isRoomNoun(place.name)) return place.holds !== undefined && !isEntered;
  if (isFurniture(place) && !isEntered && place.name !== "bed") return true;
  if (isEntered && !isFurniture(place) && !place.container) return false;
  throw new Unclear(`It is not clear whether the ${place.name} is in the room or out of it.`);
}

function goTo(story: Narrative, who: string[], target: Phrase, clause: Clause): void {
  const isOwnRoom = isSceneNoun(target.name) && target.owner !== undefined;
  if (isOwnRoom && who.every((person) => story.isPresent(person))) {
    if (story.events.some((event) => event.kind !== "aside")) {
      exit(story, who, null);
      return;
    }
  }
  if (isOwnRoom && clause.verb.class === "go")
    throw new Unclear("It is not clear which room it is.");
  enter(story, who, roomNamed(story, target));
}

/** "Goes to play" leaves, but "goes to get her marble" does not. */
function goInOrderTo(story: Narrative, who: string[], purpose: string[]): void {
  const verb = verbOf(purpose[1] ?? "");
  const isForTrackedThing = story.things.all.some(
    ({ name, container }) => container && (purpose.includes(name) || purpose.includes("it")),
  );
  if (isForTrackedThing && who.every((it) => story.wentOut.has(it))) story.aside(who);
  else if (
    /^(?:play|buy|visit|get|fetch|take|have|eat|wash)$/.test(verb?.base ?? "") &&
    !isForTrackedThing
  )
    exit(story, who, null);
  else throw new Unclear("It is not clear whether they leave the room.");
}

/** Reads "is in the kitchen", "waits outside" and "is away". False if no place is given. */
export function readPresence(story: Narrative, who: string[], clause: Clause): boolean {
  const isAbsent =
    hasParticle(clause, OUTWARD) || /^(?:gone|absent)$/.test(clause.objects[0]?.name ?? "");
  const outside = takeAdjunct(clause, /^(?:out-of|outside|from)$/);
  const isErrand = takeErrand(clause);
  const place = takeAdjunct(clause, /^(?:in|inside|within|at|on)$/);
  const isHere = hasParticle(clause, /^(?:there|here|inside|home|around)$/) && !place;
  if (clause.negated && (isAbsent || outside || !(place || isHere))) return false;
  if (clause.negated || ((isAbsent || outside || isErrand) && !place)) {
    const named = place ?? outside;
    if (named && !isRoomNoun(named.name) && !isRoom(story.things.place(named)))
      throw unsureOfRoom();
    if (named && story.scene !== null && roomNamed(story, named) !== story.scene)
      throw notUnderstood();
    const present = who.filter((person) => story.isPresent(person));
    if (present.length > 0) exit(story, present, null);
    else story.aside(who);
  } else if (place) {
    beIn(story, who, place, isAbsent || clause.link === "while");
  } else if (hasParticle(clause, /^back$/)) {
    enter(story, who, story.scene);
  } else if (isHere) {
    if (hasParticle(clause, /^there$/) && story.wentOut.size > 0) throw notUnderstood();
    beInRoom(story, who, story.scene);
  } else return false;
  return true;
}

function beIn(story: Narrative, who: string[], phrase: Phrase, isElsewhere: boolean): void {
  if (phrase.kind !== "thing") throw notUnderstood();
  const place = story.things.place(phrase);
  if (!isRoom(place) && !isRoomNoun(place.name)) {
    const isSeated = /^(?:table|desk|chair|sofa|couch|floor)$/.test(place.name);
    if (isSeated && who.every((person) => story.isPresent(person))) {
      story.aside(who);
      return;
    }
    throw new Unclear(`It is not clear what can be seen from the ${place.name}.`);
  }
  if (isSceneNoun(phrase.name) && phrase.owner && story.lastEvent) throw notUnderstood();
  const room = roomNamed(story, phrase);
  if (isElsewhere && room !== story.scene) {
    if (!story.lastEvent) throw new Unclear("It is not clear where the story is set.");
    const present = who.filter((person) => story.isPresent(person));
    if (present.length > 0) exit(story, present, null);
  }
  beInRoom(story, who, room);
}
