import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf, containerOf, objectOf } from "#lib/story/events.ts";
import { oncePer } from "#lib/story/once-per.ts";
import type { Matter, StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import type { Happening, Time } from "../statement.ts";

const KINDS: Record<Happening["act"], StoryEvent["kind"][]> = {
  move: ["move", "carry"],
  enter: ["enter"],
  leave: ["leave", "carry", "enter"],
  stay: ["be", "enter"],
  tell: ["tell"],
  any: ["move", "carry", "tell", "change"],
};

const ORDINALS: Happening["pick"][] = ["first", "second", "third"];

function isOfRoom(act: Happening["act"]): boolean {
  return act === "enter" || act === "leave" || act === "stay";
}

/** Events come in many shapes, which makes reading them in a hot loop slow. These have one. */
const outlinesOf = oncePer((world: World) =>
  world.events.map((event) => ({
    kind: event.kind,
    actors: actorsOf(event),
    thing: objectOf(event),
    container: containerOf(event),
  })),
);
type Outline = ReturnType<typeof outlinesOf>[number];

/** Each person's events. */
const deedsIn = oncePer((world: World) => {
  const deeds = new Map(world.cast.people.map((person): [string, number[]] => [person, []]));
  for (const [index, event] of world.events.entries()) {
    for (const person of actorsOf(event)) deeds.get(person)?.push(index);
  }
  return deeds;
});

/** A story as a trace goes through it: where the telling has got to, and what was last spoken of. */
export class Retelling {
  readonly world: World;
  readonly question: StoryQuestion | null;
  /** The thing that the question asks about. */
  readonly thing: string | null;
  readonly end: number;
  readonly indices: number[];
  /** The index of the event being narrated, or `null` before the trace has retold any. */
  cursor: number | null = null;
  furthest = -1;
  /** The events of the statement just made, if it retold any. */
  justRetold: number[] = [];
  /** Whether it may speak from the view of somebody who is wrong about who saw what. */
  allowsAppearances = false;
  #spokenOf: number[] = [];
  readonly #outlines: Outline[];
  readonly #deeds: ReadonlyMap<string, number[]>;

  constructor(world: World, question: StoryQuestion | null) {
    this.world = world;
    this.question = question;
    const matter = question?.matter;
    const asked =
      matter && ("thing" in matter ? matter.thing : "object" in matter && matter.object);
    this.thing = asked || (world.cast.objects[0] ?? null);
    this.end = world.events.length - 1;
    this.indices = world.events.map((_, index) => index);
    this.#deeds = deedsIn(world);
    this.#outlines = outlinesOf(world);
  }

  event(index: number): StoryEvent {
    return this.world.events[index] as StoryEvent;
  }

  /** The number of an event's sentence, as a reader counts. */
  at(index: number): number {
    return this.event(index).sentence + 1;
  }

  /** Moves on to the next of these events, or back to the first. */
  narrate(events: number[]): void {
    this.cursor = events.find((index) => index >= (this.cursor ?? 0)) ?? events[0] ?? this.cursor;
    this.furthest = Math.max(this.furthest, this.cursor ?? -1);
  }

  speakOf(events: number[]): void {
    const news = events.filter((index) => KINDS.any.includes(this.event(index).kind));
    if (news.length > 0) this.#spokenOf = news;
  }

  /** The events that fit a description, before any is picked. */
  fitting(happening: Happening): number[] {
    const [person] = happening.who;
    const events =
      person !== undefined && happening.who.length === 1 ? this.#deeds.get(person) : this.indices;
    return events?.filter((index) => this.#fits(index, happening)) ?? [];
  }

  /** The events that a description can mean, when it is said in connection with `person`. */
  meant(happening: Happening, person: string | null): number[] {
    let events = this.fitting(happening);
    const prefer = (test: (index: number) => boolean): void => {
      const kept = events.filter(test);
      if (kept.length > 0) events = kept;
    };
    const isOpen = happening.who.length === 0 && happening.container === null;
    const isSpokenOf = (index: number): boolean => this.#spokenOf.includes(index);
    if (happening.pick === "that") prefer(isSpokenOf);
    if (happening.object === null) prefer((index) => this.#bearsOnQuestion(index, happening));
    const rank = ORDINALS.indexOf(happening.pick);
    if (rank >= 0) {
      if (happening.act === "any") prefer((index) => this.event(index).kind !== "tell");
      return this.#counted(events, rank);
    }
    if (isOpen && (happening.act === "move" || happening.act === "any")) {
      prefer((index) => this.event(index).kind !== "tell");
      prefer((index) => !this.#firstPlaces(index));
      if (happening.pick !== "last") prefer((index) => !this.isLeftOut(index, happening, person));
    }
    if (happening.pick === "the") prefer(isSpokenOf);
    return happening.pick === "last" ? events.slice(-1) : events;
  }

  /** "The move" is not one's own, and "any move" leaves out one's own only once it has been told. */
  isLeftOut(index: number, { pick }: Happening, person: string | null): boolean {
    const event = this.event(index);
    const isUntold =
      pick === "any" && event.kind === "move" && index > this.furthest && !this.#firstPlaces(index);
    return !isUntold && actorsOf(event).includes(person ?? "");
  }

  /** Writers differ on whether putting a thing in its first place counts as a move. */
  #counted(events: number[], rank: number): number[] {
    const moves = events.filter((index) => !this.#firstPlaces(index));
    return events.filter((index) => index === events[rank] || index === moves[rank]);
  }

  /** The moments that a time can mean, as indices of the events just past. */
  moments(time: Time, matter: Matter): number[] {
    const current = this.cursor === null ? [this.end] : [this.end, this.cursor];
    switch (time.kind) {
      case "end":
        return [this.end];
      case "now":
        return current.toReversed();
      case "past":
        return [...current, ...this.indices];
      case "initial":
        return this.#beginnings(matter);
      case "relative": {
        const events = this.meant(time.to, null);
        if (time.relation === "when") return events.flatMap((index) => [index, index - 1]);
        const [first = this.end + 1] = events;
        const last = events.at(-1) ?? 0;
        if (time.relation === "after") return this.indices.slice(first);
        return this.indices.slice(0, last).reverse();
      }
      default:
        return current;
    }
  }

  #beginnings(matter: Matter): number[] {
    const first = this.indices.find((index) => this.world.belief([], matter, index));
    const stated = this.indices.filter((index) => this.event(index).kind === "contain");
    return first === undefined ? [] : [first, ...stated.filter((index) => index > first)];
  }

  #firstPlaces(index: number): boolean {
    const event = this.event(index);
    return event.kind === "move" && this.#containerBefore(index, event.object) === null;
  }

  #containerBefore(index: number, thing: string): string | null {
    return this.world.belief([], { kind: "container", thing }, index - 1)?.value ?? null;
  }

  /** An exit bears on it if it is from the thing's room, and a move if it is of the thing. */
  #bearsOnQuestion(index: number, { act, who }: Happening): boolean {
    const event = this.event(index);
    const { thing, world } = this;
    const matter = this.question?.matter;
    if (matter?.kind === "topic" && event.kind === "tell") {
      return event.message.kind === "topic" && event.message.topic === matter.topic;
    }
    if (thing === null) return false;
    if (KINDS.any.includes(event.kind) && act !== "leave") {
      return objectOf(event) === thing && (event.kind === "change") === (matter?.kind === "state");
    }
    const moment = act === "leave" ? index - 1 : index;
    const room = world.roomOf(who[0] ?? actorsOf(event)[0] ?? "", moment);
    return room !== null && room === (world.roomOf(thing, moment) ?? world.roomOf(thing));
  }

  #fits(index: number, happening: Happening): boolean {
    const { kind, actors, thing, container: holder } = this.#outlines[index] as Outline;
    const { act, who, object, container, from, topic, hearers, isPrivate } = happening;
    if (container !== null && holder !== container && !isOfRoom(act)) return false;
    const isPlacing = kind === "contain" && act === "move" && !who[0] && container !== null;
    if (!KINDS[act].includes(kind) && !isPlacing) return false;
    if (who.length > 0 && !who.some((person) => actors.includes(person))) return false;
    if (isOfRoom(act)) return this.#fitsRoom(index, happening);
    if (object !== null && thing !== object) return false;
    const event = this.event(index);
    if (event.kind !== "tell") {
      if (topic !== null) return false;
      return from === null || thing === null || this.#containerBefore(index, thing) === from;
    }
    if (topic !== null && !(event.message.kind === "topic" && event.message.topic === topic))
      return false;
    if (isPrivate !== null && isPrivate !== (event.to !== null)) return false;
    return hearers.every((hearer) => (event.to ?? this.world.perceivers(index)).includes(hearer));
  }

  #fitsRoom(index: number, { act, who, room }: Happening): boolean {
    const event = this.event(index);
    const [person = ""] = who.length > 0 ? who : actorsOf(event);
    if (act !== "leave") return room === null || this.world.roomOf(person, index) === room;
    // Going into one room is leaving another.
    const left = this.world.roomOf(person, index - 1);
    const hasLeft =
      event.kind === "leave" || (left !== null && left !== this.world.roomOf(person, index));
    return (
      hasLeft &&
      (room === null ||
        left === room ||
        ("room" in event && event.kind === "leave" && event.room === room))
    );
  }
}
