import type { Convention } from "../conventions.ts";
import type { Message, Story, StoryEvent } from "../events.ts";
import { actorsOf } from "../events.ts";
import { type Chain, collapse, type Matter } from "../question.ts";
import type { Belief } from "../world.ts";
import type { Perception } from "./perception.ts";
import type { Stage } from "./stage.ts";
import { isVisibleState } from "./states.ts";
import { Timeline } from "./timeline.ts";

type Fact = Extract<Matter, { kind: "topic" | "state" }>;
type Whereabouts = Record<"container" | "room", Belief | null>;
/** What an event shows of where something is. A part left out is not shown; `null` is "in none". */
type Sighting = Partial<Record<"container" | "room", string | null>>;

const UNKNOWN: Whereabouts = { container: null, room: null };

/** Replays the story once for each chain and subject that is asked about. */
export class Minds {
  private readonly places = new Map<string, Timeline<Whereabouts>>();
  private readonly facts = new Map<string, Timeline<Belief | null>>();

  constructor(
    private readonly story: Story,
    private readonly stage: Stage,
    private readonly perception: Perception,
    private readonly convention: Convention,
  ) {}

  belief(
    believers: Chain,
    matter: Exclude<Matter, { kind: "contents" }>,
    after?: number,
  ): Belief | null {
    const chain = collapse(believers);
    if (matter.kind === "topic" || matter.kind === "state") {
      const subject = matter.kind === "topic" ? matter.topic : `${matter.object}\t${matter.state}`;
      return memoised(this.facts, chain, subject, () => this.replayFact(chain, matter)).at(after);
    }
    if (matter.kind === "condition") return this.condition(chain, matter.object, after);
    const { container, room } = this.whereabouts(chain, matter.thing).at(after);
    if (matter.kind === "place") return container ?? room;
    return matter.kind === "container" ? container : room;
  }

  /** The last state that the chain perceived the thing to be in. */
  private condition(chain: Chain, object: string, after = Infinity): Belief | null {
    const event = this.story.events.findLastIndex(
      (it, index) =>
        index <= after &&
        it.kind === "become" &&
        it.object === object &&
        this.perception.isSeenBy(chain, index),
    );
    const change = this.story.events[event];
    return change?.kind === "become" ? { value: change.state, event } : null;
  }

  private whereabouts(chain: Chain, thing: string): Timeline<Whereabouts> {
    return memoised(this.places, chain, thing, () => {
      const timeline = new Timeline(UNKNOWN);
      this.story.events.forEach((event, index) => {
        const held = timeline.at();
        const sighting = this.sighting(chain, thing, event, index, held);
        if (!sighting) return;
        const { container, room } = revise(held, sighting, index);
        const keepsOld = container === null && !this.acceptsRemoval(chain, event, index);
        timeline.set(index, { container: keepsOld ? held.container : container, room });
      });
      return timeline;
    });
  }

  private sighting(
    chain: Chain,
    thing: string,
    event: StoryEvent,
    index: number,
    held: Whereabouts,
  ): Sighting | null {
    if (event.kind === "tell") {
      const said = saidOf(thing, event.message);
      return said && this.perception.isPersuaded(chain, index) ? said : null;
    }
    if (event.kind === "inspect") {
      if (!this.perception.looksInto(chain, index)) return null;
      // What the looker finds is what the mind around them takes to be there.
      const outer = this.whereabouts(chain.slice(0, -1), thing).at(index).container;
      if (outer?.value === event.container) return { container: event.container };
      const isMissing = outer !== null && held.container?.value === event.container;
      return isMissing ? { container: null, room: null } : null;
    }
    const shown =
      this.shownOf(thing, event, index, chain.length === 0) ??
      (this.isSeenGone(thing, held, index) ? { container: null, room: null } : null);
    return shown && this.perception.isSeenBy(chain, index) ? shown : null;
  }

  /** Whether the chain, having lost track of the container, has grounds to give up the old one. */
  private acceptsRemoval(chain: Chain, event: StoryEvent, index: number): boolean {
    if (this.convention.infersRemoval || event.kind === "inspect") return true;
    const seesItTaken = (person: string): boolean =>
      event.kind === "carry" &&
      this.stage.roomOf(person, index - 1) === this.stage.roomOf(event.who, index - 1);
    return chain.every(seesItTaken);
  }

  private shownOf(
    thing: string,
    event: StoryEvent,
    index: number,
    isReality: boolean,
  ): Sighting | null {
    const room = this.stage.roomOf(thing, index);
    const container = this.stage.containerOf(thing, index);
    if (actorsOf(event).includes(thing)) return event.kind === "aside" ? null : { room };
    switch (event.kind) {
      case "contain":
      case "move":
        if (event.object === thing) return { container, room };
        return event.container === thing ? { room } : null;
      case "carry":
        if (event.object === thing) return { container, room };
        return isReality && container === event.object ? { container, room } : null;
      case "change":
        return event.object === thing ? { room } : null;
      case "situate":
        return event.thing === thing ? { room } : null;
      case "enter":
      case "be":
        return !isReality && this.isInView(thing, index) ? { container, room } : null;
      default:
        return null;
    }
  }

  /** Whether somebody who arrives in this event finds the thing in plain view. */
  private isInView(thing: string, index: number): boolean {
    if (!this.arrivesAt(thing, index)) return false;
    const container = this.stage.containerOf(thing, index);
    return (
      this.convention.seeThroughContainers ||
      container === null ||
      this.stage.isSeeThrough(container)
    );
  }

  /** Whether they find that a see-through container does not hold the thing after all. */
  private isSeenGone(thing: string, held: Whereabouts, index: number): boolean {
    const expected = held.container?.value ?? null;
    if (expected === null || !this.stage.isSeeThrough(expected)) return false;
    return this.arrivesAt(expected, index) && this.stage.containerOf(thing, index) !== expected;
  }

  private arrivesAt(thing: string, index: number): boolean {
    return (
      this.stage.isArrival(index) && this.stage.roomOf(thing, index) === this.stage.siteOf(index)
    );
  }

  private replayFact(chain: Chain, fact: Fact): Timeline<Belief | null> {
    const timeline = new Timeline<Belief | null>(null);
    const isVisible = fact.kind === "state" && isVisibleState(fact.state);
    let holds = false;
    this.story.events.forEach((event, index) => {
      let learns = false;
      if (event.kind === "tell") {
        const isRaised = chain.length === 0 && fact.kind === "topic";
        learns =
          concerns(event.message, fact) && (isRaised || this.perception.isPersuaded(chain, index));
      } else if (fact.kind === "state") {
        const isDone = event.kind === "change" && concerns({ ...event, kind: "state" }, fact);
        const isNoticed =
          holds && isVisible && chain.length > 0 && this.isInView(fact.object, index);
        holds ||= isDone;
        learns = (isDone || isNoticed) && this.perception.isSeenBy(chain, index);
      }
      if (learns) timeline.set(index, { value: "yes", event: index });
    });
    return timeline;
  }
}

function memoised<Value>(
  cache: Map<string, Value>,
  chain: Chain,
  subject: string,
  make: () => Value,
): Value {
  const key = `${subject}\n${chain.join("\t")}`;
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

function saidOf(thing: string, message: Message): Sighting | null {
  if (message.kind === "container" && message.object === thing) {
    return { container: message.container };
  }
  return message.kind === "room" && message.subject === thing ? { room: message.room } : null;
}

function concerns(message: Message, fact: Fact): boolean {
  if (fact.kind === "topic") return message.kind === "topic" && message.topic === fact.topic;
  return message.kind === "state" && message.object === fact.object && message.state === fact.state;
}

function revise(held: Whereabouts, sighting: Sighting, event: number): Whereabouts {
  const believe = (value: string | null): Belief | null =>
    value === null ? null : { value, event };
  const room = sighting.room === undefined ? held.room : believe(sighting.room);
  if (sighting.container !== undefined) return { container: believe(sighting.container), room };
  // A thing that turns out to be in another room is no longer where it was thought to be.
  const hasMoved = held.room !== null && held.room.value !== room?.value;
  return { container: hasMoved ? null : held.container, room };
}
