// Takes people into and out of rooms, whatever words the story has for it.

import { isRoomNoun, isSceneNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear } from "../unclear.ts";
import { AWAY, type Narrative } from "./narrative.ts";
import { isFurniture } from "./things.ts";

const NO_PLACE = /\b(?:sight|view|earshot|reach|way|mind|hiding)$/;

export function unsureOfRoom(): Unclear {
  return new Unclear("It is not clear whether they are in the room.");
}

export function carrying(): Unclear {
  return new Unclear("A thing is carried off, and the story does not say where it ends up.");
}

export function roomNamed(story: Narrative, phrase: Phrase): string | null {
  if (isSceneNoun(phrase.name)) return story.scene;
  const place = story.things.place(phrase);
  const isBare = phrase.kind === "thing" && !phrase.determiner && !phrase.owner;
  if (NO_PLACE.test(place.name) || (isBare && !place.isRoom && !isRoomNoun(place.name))) {
    throw unsureOfRoom();
  }
  if (place.container || (isFurniture(place) && !isRoomNoun(place.name))) throw notUnderstood();
  place.isRoom = true;
  return place.name;
}

function requireEmptyHands(story: Narrative): void {
  if (story.inHand?.thing.container) throw carrying();
}

export function enter(story: Narrative, who: string[], room: string | null): void {
  requireEmptyHands(story);
  const isThere = (it: string): boolean => story.whereabouts.has(it) && story.roomOf(it) === room;
  const wasUnplaced = who.some((person) => story.unplaced.has(person));
  if (who.every(isThere) && !wasUnplaced) {
    const last = story.lastEvent;
    if (last?.kind === "enter" && who.every((person) => last.who.includes(person))) return;
    throw new Unclear(`${who.join(" and ")} arrives without having left.`);
  }
  if (room !== null && story.scene === null) {
    const inScene = who.filter((it) => story.isPresent(it) && story.whereabouts.has(it));
    if (!story.lastEvent) story.nameScene(room);
    else if (inScene.length > 0) exit(story, inScene, null);
  }
  const inView = story.things.all.find(({ container }) => container?.holds === "on");
  if (inView && room === story.scene && story.lastMove) {
    throw new Unclear(`The ${inView.name} lies in the open, so whoever comes in may see it.`);
  }
  story.add({ kind: "enter", who, room });
  for (const person of who)
    if (story.wentOut.has(person) || wasUnplaced) story.cameBack.add(person);
  for (const person of who) story.whereabouts.set(person, room);
}

export function exit(story: Narrative, who: string[], source: Phrase | null): void {
  requireEmptyHands(story);
  const named = source && !isSceneNoun(source.name) ? roomNamed(story, source) : null;
  const leavers = who.filter((person) => named !== null || story.roomOf(person) !== AWAY);
  const from = story.roomOf(leavers[0] ?? "");
  if (leavers.length === 0) {
    // Whoever walks away from the window sees no more.
    for (const person of who) {
      if (story.attention.get(person)?.usedIn !== undefined) story.attention.delete(person);
    }
    story.aside(who);
    return;
  }
  if (named !== null && from === null) story.nameScene(named);
  story.add({ kind: "leave", who: leavers, room: named ?? (from === AWAY ? null : from) });
  for (const person of leavers) {
    story.whereabouts.set(person, AWAY);
    story.wentOut.add(person);
  }
}

export function beInRoom(story: Narrative, who: string[], room: string | null): void {
  const hasMoved = who.some((it) => story.whereabouts.has(it) && story.roomOf(it) !== room);
  if (hasMoved) {
    enter(story, who, room);
    return;
  }
  if (room !== null && !story.lastEvent) story.nameScene(room);
  story.add({ kind: "be", who, room });
  for (const person of who) story.whereabouts.set(person, room);
}
