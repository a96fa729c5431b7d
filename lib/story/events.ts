// People, things and places are named as the story first spells them, without an article.

/** What a speaker says. */
export type Message =
  | { kind: "container"; object: string; container: string }
  /** The subject is a thing or a person. */
  | { kind: "room"; subject: string; room: string }
  | { kind: "topic"; topic: string }
  | { kind: "state"; object: string; state: string };

/** A room is `null` where the story names none: it is then the scene that the story is set in. */
export type Action =
  | { kind: "enter"; who: string[]; room: string | null }
  | { kind: "leave"; who: string[]; room: string | null }
  /** Somebody is said to be, or to stay, in a room. */
  | { kind: "be"; who: string[]; room: string | null }
  /** The narrator says which container a thing is in. */
  | { kind: "contain"; object: string; container: string }
  /** The narrator says which room a thing or a container is in. */
  | { kind: "situate"; thing: string; room: string }
  /** `helpers` do it together with `who`. */
  | { kind: "move"; who: string; helpers?: string[]; object: string; container: string }
  /** The mover goes with the thing, and its container stays behind. */
  | { kind: "carry"; who: string; object: string; room: string }
  /** `to` is `null` for words said aloud to whoever can hear them. */
  | { kind: "tell"; who: string; to: string[] | null; message: Message }
  /** Something is done to a thing other than moving it. `state` holds the story's words for it. */
  | { kind: "change"; who: string; object: string; state: string }
  /** A thing is in a state that replaces its last. Only given events tell of this. */
  | { kind: "become"; object: string; state: string }
  /** Somebody looks into a container. */
  | { kind: "inspect"; who: string; container: string }
  /** A container's label, or its familiar look, promises these contents. */
  | { kind: "label"; container: string; contents: string }
  /** Understood, and of no consequence for any belief: a liking, a lost watch. */
  | { kind: "aside"; who: string[] /** They have been asleep until now. */; wakes?: boolean };

export type StoryEvent = Action & {
  /** The sentence that narrates it, from 0. A sentence may hold several events. */
  sentence: number;
  /** They perceive it, and nobody knows that they do. */
  secretWatchers: string[];
  /** They miss it, and nobody knows that they do. */
  distracted: string[];
  /** Those of `distracted` whom the others do know to miss it: asleep, say, or looking away. */
  knownToMiss?: string[];
  /** Those of `secretWatchers` who are caught at it, so that the others know after all. */
  knownToWatch?: string[];
  /** They stand by while somebody else is told, and the story does not say whether they hear. */
  inEarshot?: string[];
  /** They hear what is said and do not believe it. */
  doubters?: string[];
  /** Other sentences that say who perceived it. */
  notedIn: number[];
};

export interface Cast {
  people: string[];
  objects: string[];
  containers: string[];
  rooms: string[];
  topics: string[];
}

export interface Story {
  /** The texts of `storySentences`, to which every sentence number refers. */
  sentences: string[];
  cast: Cast;
  events: StoryEvent[];
  /** Whose a thing or a relative is, where the story says. */
  owners?: ReadonlyMap<string, string>;
  /** The containers that show what they hold to anybody in the room. */
  seeThrough?: readonly string[];
}

/** One sentence that is not understood might change any belief, so the whole story is unread. */
export type StoryReading =
  | ({ kind: "read" } & Story)
  | { kind: "unread"; sentence: number | null; text: string | null; reason: string };

export function eventOf(action: Action, sentence: number): StoryEvent {
  return { ...action, sentence, secretWatchers: [], distracted: [], notedIn: [] };
}

export function actorsOf(event: StoryEvent): string[] {
  if (!("who" in event)) return [];
  if (event.kind === "move") return [event.who, ...(event.helpers ?? [])];
  return typeof event.who === "string" ? [event.who] : event.who;
}

/** The thing that an event places, or that a message is about. */
export function objectOf(event: StoryEvent): string | null {
  if (event.kind !== "tell") return "object" in event ? event.object : null;
  if (event.message.kind === "room") return event.message.subject;
  return "object" in event.message ? event.message.object : null;
}

export function containerOf(event: StoryEvent): string | null {
  const holder = event.kind === "tell" ? event.message : event;
  return "container" in holder ? holder.container : null;
}
