import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf } from "#lib/story/events.ts";
import { type Clause, hasParticle, takeAdjunct, takeSetting } from "../grammar/clause.ts";
import { isOutingNoun, isRoomNoun, isSceneNoun, isSurfaceNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { leftUnplaced, notUnderstood, Unclear } from "../unclear.ts";
import { presupposesPlace, requireOneOfAKind } from "./identity.ts";
import { AWAY, type Narrative } from "./narrative.ts";
import { beInRoom } from "./rooms.ts";
import { isFurniture, isRoom, type Thing } from "./things.ts";

export type Spot = Phrase & { preposition: string };

type Movers = [string, ...string[]];

export const WITHIN = /^(?:in|inside|within|under|underneath|beneath|behind|on)$/;
const GOAL = /^(?:in|into|inside|within|to|under|underneath|beneath|behind|on|onto)$/;

export function objectOf(story: Narrative, phrase: Phrase, subject?: string): Thing {
  // "Anne takes her marble" may well be Sally's, so only a name tells whose an object is.
  const isNamed = phrase.owner && !/^(?:his|her)$/.test(phrase.owner);
  const owner = isNamed ? story.people.owner(phrase.owner ?? "", subject) : undefined;
  return story.things.object(phrase, owner);
}

export function placeOf(story: Narrative, phrase: Phrase, subject?: string): Thing {
  return story.things.place(phrase, phrase.owner && story.people.owner(phrase.owner, subject));
}

/** Reads who takes what from where, and where they put it. */
export function readHandling(story: Narrative, actors: string[], clause: Clause): void {
  const [who, ...helpers] = actors;
  if (!who || helpers.some((person) => story.attention.has(person))) {
    throw new Unclear("It is not clear who moves it.");
  }
  if (helpers.length > 0 && clause.objects.some(isOnePerPerson)) {
    throw new Unclear("Each of them may have one of their own.");
  }
  const isPresupposed = presupposesPlace(clause);
  const objects = clause.objects.map((phrase) => objectOf(story, phrase, who));
  const setting = takeSetting(clause);
  const source = takeAdjunct(clause, /^(?:from|out-of|off)$/);
  const goal = takeGoal(story, clause);
  const room = setting ?? (goal && takeAdjunct(clause, /^in$/));
  takeAdjunct(clause, /^instead-of$/);
  if (objects.length === 0 || clause.adjuncts.length > 0) throw notUnderstood();
  if (room && !isSceneNoun(room.name)) requireInRoom(story, who, room);
  story.things.focus = clause.gapped ? [...story.things.focus, ...objects] : objects;
  for (const [at, thing] of objects.entries()) {
    requireOneOfAKind(story, thing, { who, phrase: clause.objects[at] as Phrase, isPresupposed });
    for (const person of actors) reach(story, person, thing);
    if (source)
      placeIn(story, thing, placeOf(story, source, thing.container ? undefined : who), "");
    if (goal) put(story, [who, ...helpers], thing, goal, clause);
    else if (hasParticle(clause, /^back$/) && thing.container)
      move(story, [who, ...helpers], thing, thing.container, clause);
    else if (clause.verb.class === "take" && objects.length === 1) take(story, who, thing, clause);
    else throw leftUnplaced(thing);
  }
}

function isOnePerPerson({ owner, isOwn, name }: Phrase): boolean {
  return owner === "their" && (Boolean(isOwn) || name.endsWith("s"));
}

function takeGoal(story: Narrative, clause: Clause): Spot | null {
  const goal = takeAdjunct(clause, GOAL);
  const isTaking = clause.verb.class === "take";
  if (goal && isTaking && !/^(?:to|into)$/.test(goal.preposition)) throw notUnderstood();
  const isDeictic =
    !isTaking && story.things.lastContainer && hasParticle(clause, /^(?:there|inside|in)$/);
  return goal ?? (isDeictic ? { kind: "pronoun", name: "there", preposition: "in" } : null);
}

function requireInRoom(story: Narrative, who: string, phrase: Phrase): void {
  const place = story.things.place(phrase);
  if (!isRoom(place)) throw notUnderstood();
  if (story.roomOf(who) === null && story.wentOut.size === 0) {
    story.nameScene(place.name);
    beInRoom(story, [who], place.name);
  }
  if (story.roomOf(who) !== place.name) throw new Unclear(`${who} is not in the ${place.name}.`);
}

/** Whoever handles a thing is in its room, which may tell what the scene is called. */
export function reach(story: Narrative, who: string, thing: Thing): void {
  const room = story.roomOf(who);
  if (room === AWAY) throw new Unclear(`${who} has left, and is not said to have come back.`);
  const isFirstHandling = !story.lastMove && thing.room === undefined;
  if (isFirstHandling && !story.whereabouts.has(who) && room !== null && isOutingNoun(room)) {
    throw new Unclear(`It is not clear whether ${who} is at the ${room} too.`);
  }
  if (room !== null && story.scene === null && !story.wentOut.has(who) && !isOutingNoun(room))
    story.nameScene(room);
  else if (isFirstHandling && story.scene !== null) story.scene = room;
  const lies = thing.room === undefined && thing.container ? story.scene : thing.room;
  if (lies !== undefined && lies !== room) {
    throw new Unclear(`${who} is not in the same room as the ${thing.name}.`);
  }
  story.whereabouts.set(who, room);
  thing.room = room;
}

function take(story: Narrative, who: string, thing: Thing, clause: Clause): void {
  const isCarriedOff = hasParticle(clause, /^(?:outside|home|upstairs|downstairs|away)$/);
  if (isCarriedOff || story.inHand?.thing.container) {
    throw leftUnplaced(thing);
  }
  story.inHand = { thing, isCovert: clause.covert, sentence: story.sentence };
  story.aside([who]);
}

function put(story: Narrative, movers: Movers, thing: Thing, goal: Spot, clause: Clause): void {
  const [who] = movers;
  const place = placeOf(story, goal, who);
  if (place === thing) throw notUnderstood();
  if (/^an?$/.test(goal.determiner ?? "") && place.holds) {
    throw new Unclear(`There may be more than one ${place.name}.`);
  }
  if (!isRoom(place) || isFurniture(place)) {
    fill(place, goal.preposition);
    move(story, movers, thing, place, clause);
    return;
  }
  if (place.name === story.roomOf(who) || isSceneNoun(place.name)) {
    throw new Unclear(`It does not say where in the room the ${thing.name} ends up.`);
  }
  if (movers.length > 1) throw new Unclear("It is not clear who carries it.");
  const event = story.add({ kind: "carry", who, object: thing.name, room: place.name });
  finishMove(story, who, event, clause);
  Object.assign(thing, { container: undefined, room: place.name });
  story.whereabouts.set(who, place.name);
  story.wentOut.add(who);
}

function move(story: Narrative, movers: Movers, thing: Thing, place: Thing, clause: Clause): void {
  if (place.room !== undefined && place.room !== thing.room && !isRoomNoun(place.name)) {
    throw new Unclear(`The ${place.name} is in another room.`);
  }
  const [who, ...helpers] = movers;
  const event = story.add({
    kind: "move",
    who,
    object: thing.name,
    container: place.name,
    ...(helpers.length > 0 && { helpers }),
  });
  finishMove(story, who, event, clause);
  thing.container = place;
  story.things.lastContainer = place;
}

function finishMove(story: Narrative, who: string, event: StoryEvent, clause: Clause): void {
  const others = story.people.all.filter((person) => !actorsOf(event).includes(person));
  const absent = new Set(others.filter((person) => story.roomOf(person) !== story.roomOf(who)));
  const isCovert = clause.covert || story.inHand?.isCovert;
  if (isCovert && others.length === 0) throw new Unclear("It is not clear from whom this is kept.");
  if (!isCovert) story.requirePlaced(others);
  for (const person of isCovert ? others : []) {
    const kind = story.lookedOn.get(person) === story.sentence ? "watching" : "unseeing";
    if (!absent.has(person)) story.note(event, person, kind, story.sentence);
  }
  story.lastMove = { event, absent };
  if (story.inHand && "object" in event && story.inHand.thing.name === event.object)
    story.inHand = null;
}

/** A container stands for one spot, so "on the box" and "in the box" cannot share a story. */
function fill(place: Thing, preposition: string): void {
  const spot = spotOf(place, preposition);
  if (spot && place.holds && place.holds !== spot) {
    throw new Unclear(`Things are both ${place.holds} and ${spot} the ${place.name}.`);
  }
  place.holds ??= spot ?? (isSurfaceNoun(place.name) ? "on" : "in");
}

function spotOf(place: Thing, preposition: string): string | null {
  if (/^(?:under|beneath)/.test(preposition)) return "under";
  if (preposition.startsWith("on")) return "on";
  if (preposition === "behind") return preposition;
  return /in/.test(preposition) && !place.isRoom ? "in" : null;
}

/** The narrator says where a thing is. */
export function placeIn(story: Narrative, thing: Thing, place: Thing, preposition: string): void {
  const isInRoom = isRoom(place) && (!isFurniture(place) || thing.holds !== undefined);
  if (isInRoom || (thing.holds && isRoomNoun(place.name))) {
    situate(story, thing, place);
    return;
  }
  if (isFurniture(thing) && isSurfaceNoun(place.name) && !thing.container) {
    story.aside([]);
    return;
  }
  if (thing.holds || place.container || thing === place) {
    throw new Unclear("One container is inside another.");
  }
  if (thing.container && thing.container !== place) {
    throw new Unclear(
      `The ${thing.name} was in the ${thing.container.name}, and nobody is said to have moved it.`,
    );
  }
  fill(place, preposition);
  story.things.focus = [thing];
  story.things.lastContainer = place;
  if (thing.container) {
    story.aside([]);
    return;
  }
  thing.container = place;
  story.add({ kind: "contain", object: thing.name, container: place.name });
}

function situate(story: Narrative, thing: Thing, room: Thing): void {
  if (!isFurniture(thing)) story.things.focus = [thing];
  if (isSceneNoun(room.name)) {
    story.aside([]);
    return;
  }
  const isFirstPlace = story.scene === null && story.wentOut.size === 0;
  if (isFirstPlace) story.nameScene(room.name);
  if (thing.room !== undefined && thing.room !== room.name) {
    throw new Unclear(`It is not clear how the ${thing.name} comes to be in the ${room.name}.`);
  }
  thing.room = room.name;
  room.isRoom = true;
  story.add({ kind: "situate", thing: thing.name, room: room.name });
}
