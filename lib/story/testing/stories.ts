import type { Action, Story, StoryEvent } from "../events.ts";

export type Scripted = Action &
  Partial<Pick<StoryEvent, "secretWatchers" | "distracted" | "knownToMiss">>;

export const PEOPLE = ["Ann", "Bo", "Cy", "Di"];
export const CONTAINERS = ["jar", "tin", "bag"];
export const ROOMS = ["hall", "shed"];
export const BALL = { kind: "place", thing: "ball" } as const;

/** A story made straight from events, so that the engine is tested apart from the reader. */
export function storyOf(script: Scripted[]): Story {
  return {
    sentences: script.map((action) => action.kind),
    cast: {
      people: PEOPLE,
      objects: ["ball"],
      containers: CONTAINERS,
      rooms: ROOMS,
      topics: ["party"],
    },
    events: script.map((action, sentence) => ({
      secretWatchers: [],
      distracted: [],
      notedIn: [],
      sentence,
      ...action,
    })),
  };
}

export function enter(room: string, ...who: string[]): Scripted {
  return { kind: "enter", who, room };
}

export function leave(...who: string[]): Scripted {
  return { kind: "leave", who, room: null };
}

export function contain(container: string): Scripted {
  return { kind: "contain", object: "ball", container };
}

export function move(who: string, container: string): Scripted {
  return { kind: "move", who, object: "ball", container };
}

export function tell(who: string, to: string[] | null, container: string): Scripted {
  return { kind: "tell", who, to, message: { kind: "container", object: "ball", container } };
}
