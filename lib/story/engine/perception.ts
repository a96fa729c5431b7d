import type { Convention } from "../conventions.ts";
import type { Story, StoryEvent } from "../events.ts";
import { actorsOf } from "../events.ts";
import type { Chain } from "../question.ts";
import type { Stage } from "./stage.ts";

export type TellEvent = Extract<StoryEvent, { kind: "tell" }>;

interface Audience {
  /** Those who really perceive the event. */
  real: ReadonlySet<string>;
  /** Those whom the others take to perceive it: the unnoticed distracted too, but no secret watcher. */
  apparent: ReadonlySet<string>;
}

/** Whose minds an event reaches. */
export class Perception {
  private readonly audiences = new Map<number, Audience>();

  constructor(
    private readonly story: Story,
    private readonly stage: Stage,
    private readonly convention: Convention,
  ) {}

  perceivers(event: number): string[] {
    const { real } = this.audience(event);
    return this.story.cast.people.filter((person) => real.has(person));
  }

  /** The outermost believer must perceive it; those within need only seem to. */
  isSeenBy(chain: Chain, event: number): boolean {
    const { real, apparent } = this.audience(event);
    return chain.every((person, depth) => (depth === 0 ? real : apparent).has(person));
  }

  /** Whether the chain's last person is seen to take this look, or to share in it. */
  looksInto(chain: Chain, event: number): boolean {
    const { events } = this.story;
    const look = events[event];
    if (look?.kind !== "inspect") return false;
    for (let index = event; index >= 0; index--) {
      const earlier = events[index];
      if (earlier?.kind !== "inspect" || earlier.container !== look.container) return false;
      if (earlier.who === chain.at(-1)) return this.isSeenBy(chain, index);
    }
    return false;
  }

  /** Whether the chain takes on what is said in a `tell` event. Words never change reality. */
  isPersuaded(chain: Chain, event: number): boolean {
    const { who: speaker, message } = this.story.events[event] as TellEvent;
    const [believer] = chain;
    if (believer === undefined || !this.isSeenBy(chain, event)) return false;
    if (believer === speaker && chain.length === 1) {
      return this.convention.sincereSpeakers || message.kind === "topic";
    }
    if (this.convention.talkReaches === "second-order" && chain.length > 1) {
      if (chain.length > 2 || !chain.includes(speaker)) return false;
    }
    const isSeenThrough = chain.some((_, depth) =>
      this.knowsBetter(chain.slice(0, depth + 1), event),
    );
    if (isSeenThrough) return false;
    return believer === speaker || this.trusts(believer, event);
  }

  trusts(hearer: string, event: number): boolean {
    const told = this.story.events[event];
    if (told?.kind !== "tell" || told.who === hearer) return false;
    if (told.doubters?.includes(hearer)) return false;
    if (!this.audience(event).real.has(hearer) || this.knowsBetter([hearer], event)) return false;
    if (this.convention.trust === "anybody" || told.message.kind !== "container") return true;
    const { object } = told.message;
    const hearerLeft = this.lastWith(hearer, object, event);
    return hearerLeft === null || hearerLeft < (this.lastWith(told.who, object, event) ?? -1);
  }

  /** Whether the chain's last hearer saw the thing somewhere else, and has not left or slept since. */
  private knowsBetter(chain: Chain, event: number): boolean {
    const { who: speaker, message } = this.story.events[event] as TellEvent;
    const hearer = chain.at(-1) ?? speaker;
    if (!this.convention.eyesOutweighWords || hearer === speaker) return false;
    if (message.kind !== "container") return false;
    const { object } = message;
    const container = this.stage.containerOf(object, event);
    if (container === message.container) return false;
    const isBeside = this.stage.roomOf(hearer, event) === this.stage.roomOf(object, event);
    const isOnShow = [container, message.container].some((it) => this.stage.isSeeThrough(it));
    if (isBeside && isOnShow) return true;
    for (let index = event - 1; index >= 0; index--) {
      const earlier = this.story.events[index] as StoryEvent;
      const isPlacing = "object" in earlier && earlier.object === object && !("state" in earlier);
      if (isPlacing) return earlier.kind === "move" && this.isSeenBy(chain, index);
      const isLook =
        earlier.kind === "inspect" && earlier.who === hearer && earlier.container === container;
      if (isLook && this.isSeenBy(chain, index)) return true;
      if (earlier.kind === "aside" && earlier.wakes && earlier.who.includes(hearer)) return false;
      const room = this.stage.roomOf(object, index);
      const wasThere = this.stage.roomOf(hearer, index - 1) === room;
      if (wasThere && this.stage.roomOf(hearer, index) !== room) return false;
    }
    return false;
  }

  /** The last event at which somebody was with a thing since the narrator last placed it. */
  private lastWith(person: string, thing: string, before: number): number | null {
    for (let index = before - 1; index >= 0; index--) {
      const room = this.stage.roomOf(person, index);
      if (room !== null && room === this.stage.roomOf(thing, index)) return index;
      const event = this.story.events[index];
      if (event?.kind === "contain" && event.object === thing) break;
    }
    return null;
  }

  private audience(index: number): Audience {
    const known = this.audiences.get(index);
    if (known) return known;
    const event = this.story.events[index];
    if (!event || this.isConcealed(event)) return { real: new Set(), apparent: new Set() };
    const present = [...actorsOf(event), ...this.onlookers(event, index)];
    const attentive = present.filter((person) => !event.distracted.includes(person));
    const unseeing = [...event.secretWatchers, ...(event.knownToMiss ?? [])];
    const audience = {
      real: new Set([...attentive, ...event.secretWatchers]),
      apparent: new Set([
        ...present.filter((person) => !unseeing.includes(person)),
        ...(event.knownToWatch ?? []),
      ]),
    };
    this.audiences.set(index, audience);
    return audience;
  }

  /** What the narrator says is behind a label is known only to those who look. */
  private isConcealed(event: StoryEvent): boolean {
    if (event.kind !== "contain" || this.stage.isSeeThrough(event.container)) return false;
    return this.story.events.some((it) => it.kind === "label" && it.container === event.container);
  }

  private onlookers(event: StoryEvent, index: number): string[] {
    const inRoom = this.stage.peopleIn(this.stage.siteOf(index), index);
    if (event.kind === "carry") {
      const leftBehind = this.stage.peopleIn(this.stage.roomOf(event.who, index - 1), index - 1);
      return [...leftBehind, ...inRoom];
    }
    if (event.kind !== "tell") return inRoom;
    if (event.to) return [...event.to, ...(event.inEarshot ?? [])];
    if (this.convention.aloudReaches === "everybody") return this.story.cast.people;
    return this.stage.siteOf(index) === null ? this.goneOut(index) : inRoom;
  }

  /** Those who have left for no named room, and so can hear one another outside. */
  private goneOut(index: number): string[] {
    return this.story.events
      .slice(0, index)
      .flatMap((event) => (event.kind === "leave" ? event.who : []))
      .filter((person) => this.stage.roomOf(person, index) === null);
  }
}
