import type { Action, StoryEvent } from "#lib/story/events.ts";
import { eventOf } from "#lib/story/events.ts";
import { Unclear } from "../unclear.ts";
import { People } from "./people.ts";
import { type Thing, Things } from "./things.ts";

/** Out of the scene, in no place that the story names. */
export const AWAY = Symbol("away");
/** `null` is the scene, while it has no name. */
export type Whereabouts = string | null | typeof AWAY;

/** A way of attending that holds for the events to come. */
export interface Attention {
  kind: "watching" | "distracted" | "unseeing";
  sentence: number;
  /** "While she sleeps" holds for its sentence, and says nothing sure about the ones after. */
  isOpenEnded: boolean;
  /** The sentence of the first move that it was applied to. */
  usedIn?: number;
  /** A watcher whom the others have noticed. */
  isKnown?: boolean;
}

/** What the reader has to keep in mind from one clause to the next. */
export class Narrative {
  readonly events: StoryEvent[] = [];
  readonly people = new People();
  readonly things = new Things();
  readonly whereabouts = new Map<string, Whereabouts>();
  /** Those who have been out of the scene, so that a room they walk into is not the scene. */
  readonly wentOut = new Set<string>();
  /** Those who have returned or woken, so that a later sentence may look back on their absence. */
  readonly cameBack = new Set<string>();
  /** Those who may or may not be in the scene, since the story jumped in time. */
  readonly unplaced = new Set<string>();
  /** The sentence in which somebody in the room was last said to look on. */
  readonly lookedOn = new Map<string, number>();
  tense?: "past" | "present";
  readonly attention = new Map<string, Attention>();
  /** A thing taken out and not yet put anywhere, which no event can express. */
  inHand: { thing: Thing; isCovert: boolean; sentence: number } | null = null;
  /** The latest move, and who was not in its room. */
  lastMove: { event: StoryEvent; absent: Set<string> } | null = null;
  scene: string | null = null;
  sentence = 0;

  /** People who are not said to be elsewhere are in the scene. */
  roomOf(person: string): Whereabouts {
    return this.whereabouts.get(person) ?? this.scene;
  }

  isPresent(person: string): boolean {
    return this.roomOf(person) === this.scene;
  }

  /** The latest event that is of any consequence. */
  get lastEvent(): StoryEvent | undefined {
    return this.events.findLast((event) => event.kind !== "aside");
  }

  nameScene(room: string): void {
    this.scene = room;
    for (const event of this.events) {
      if ("room" in event) event.room ??= room;
    }
    for (const thing of this.things.all) {
      if (thing.room === null) thing.room = room;
    }
  }

  add(action: Action): StoryEvent {
    const event = eventOf(action, this.sentence);
    this.events.push(event);
    if (action.kind === "aside") return event;
    const actors = "who" in action ? [action.who].flat() : [];
    for (const person of actors) this.unplaced.delete(person);
    const hearers = action.kind === "tell" ? (action.to ?? []) : [];
    for (const [person, attention] of this.attention) {
      if (![...actors, ...hearers].includes(person)) this.apply(person, attention, event);
      else if (action.kind !== "be") this.endAttention(person, action);
    }
    return event;
  }

  /** Whether somebody is there decides what they believe, so it may not be a guess. */
  requirePlaced(people: string[]): void {
    const person = people.find((it) => this.unplaced.has(it) && !this.attention.has(it));
    if (person) throw new Unclear(`It is not clear whether ${person} is there at that time.`);
  }

  aside(who: string[]): void {
    this.add({ kind: "aside", who });
  }

  /** Records how somebody perceived an event, and the sentence that says so. */
  note(event: StoryEvent, person: string, kind: Attention["kind"], sentence: number): void {
    const list = kind === "watching" ? event.secretWatchers : event.distracted;
    if (!list.includes(person)) list.push(person);
    if (kind === "unseeing") event.knownToMiss = [...new Set(event.knownToMiss).add(person)];
    if (sentence !== event.sentence && !event.notedIn.includes(sentence)) {
      event.notedIn.push(sentence);
    }
  }

  private endAttention(person: string, action: Action): void {
    if (action.kind === "tell" && action.who !== person) {
      const isInattentive = this.attention.get(person)?.kind !== "watching";
      const isUnused = this.attention.get(person)?.usedIn === undefined;
      if (isInattentive && isUnused) throw new Unclear(`It is not clear whether ${person} hears.`);
    }
    this.attention.delete(person);
  }

  private apply(person: string, attention: Attention, event: StoryEvent): void {
    if (event.kind === "tell" && (event.to || attention.kind === "watching")) return;
    if (event.kind === "move" || event.kind === "carry") {
      attention.usedIn ??= this.sentence;
      if (!attention.isOpenEnded && attention.usedIn !== this.sentence) {
        const state = attention.kind === "watching" ? "watching" : "missing what happens";
        throw new Unclear(`It is not clear whether ${person} is still ${state}.`);
      }
    }
    this.note(event, person, attention.kind, attention.sentence);
    if (attention.isKnown) event.knownToWatch = [...(event.knownToWatch ?? []), person];
  }
}
