import type { Action, Cast, Message, StoryEvent } from "./events.ts";
import { actorsOf } from "./events.ts";

type Names = Record<keyof Cast, Set<string>>;

/** Everybody and everything that the events name, in order of appearance. */
export function castOf(events: StoryEvent[]): Cast {
  const names: Names = {
    people: new Set(),
    objects: new Set(),
    containers: new Set(),
    rooms: new Set(),
    topics: new Set(),
  };
  for (const event of events) {
    const actors = actorsOf(event);
    const hearers = event.kind === "tell" ? (event.to ?? []) : [];
    for (const person of [...actors, ...hearers, ...event.secretWatchers, ...event.distracted]) {
      names.people.add(person);
    }
    addNames(names, event.kind === "tell" ? event.message : event);
  }
  for (const event of events) {
    const thing = placedThing(event);
    if (thing && !names.people.has(thing) && !names.containers.has(thing)) names.objects.add(thing);
  }
  return {
    people: [...names.people],
    objects: [...names.objects],
    containers: [...names.containers],
    rooms: [...names.rooms],
    topics: [...names.topics],
  };
}

function addNames(names: Names, part: Action | Message): void {
  if ("object" in part) names.objects.add(part.object);
  if ("container" in part) names.containers.add(part.container);
  if ("room" in part && part.room !== null) names.rooms.add(part.room);
  if ("contents" in part) names.objects.add(part.contents);
  if ("topic" in part) names.topics.add(part.topic);
}

/** What is said to be in a room, which may be a person, a container or an object. */
function placedThing(event: StoryEvent): string | null {
  if (event.kind === "situate") return event.thing;
  return event.kind === "tell" && event.message.kind === "room" ? event.message.subject : null;
}
