import type { StoryEvent } from "./events.ts";
import { actorsOf } from "./events.ts";

/** Stands for the room that a story is set in, where the story gives it no name. */
export const UNNAMED_SCENE = "scene";

/** The room that the story is set in: the one in which its first thing lies. */
export function findScene(events: StoryEvent[]): string {
  const rooms = new Map<string, string | null>();
  let firstThing: string | null = null;
  let opening: string | null = null;
  for (const event of events) {
    if (event.kind === "enter" || event.kind === "be") {
      for (const person of event.who) rooms.set(person, event.room);
      if (firstThing === null) opening ??= event.room;
    } else if (event.kind === "leave") {
      const wasInScene = event.who.some((person) => !rooms.has(person));
      if (wasInScene && event.room !== null) return event.room;
      for (const person of event.who) rooms.set(person, null);
    } else if (event.kind === "situate") {
      opening ??= event.room;
    } else if ("object" in event) {
      firstThing ??= event.object;
      if (event.object !== firstThing || !("who" in event)) continue;
      const room = rooms.get(event.who);
      if (room) return room;
      if (event.kind === "carry") break;
    }
  }
  return opening ?? UNNAMED_SCENE;
}

/** Where people are before the first event, if those not said to be elsewhere are in the scene. */
export function startingRooms(
  events: StoryEvent[],
  people: string[],
  scene: string,
): Map<string, string | null> {
  const rooms = new Map<string, string | null>();
  const start = (person: string, room: string | null): void => {
    if (!rooms.has(person)) rooms.set(person, room);
  };
  const opening = events.find((event) => event.kind !== "aside");
  // A story that opens by bringing people in would have brought in anybody else who was there.
  const bringsPeopleIn = opening?.kind === "enter";
  for (const event of events) {
    if (event.kind === "aside") continue;
    for (const person of actorsOf(event)) {
      if (event.kind === "be") start(person, event.room ?? scene);
      else if (event.kind !== "enter") start(person, scene);
      else start(person, bringsPeopleIn || (event.room ?? scene) === scene ? null : scene);
    }
    for (const watcher of event.secretWatchers) start(watcher, null);
  }
  for (const person of people) start(person, scene);
  return rooms;
}
