import type { Convention } from "../conventions.ts";
import type { Story, StoryEvent } from "../events.ts";
import { findScene, startingRooms } from "../scene.ts";
import { Timeline } from "./timeline.ts";

type Places = Map<string, Timeline<string | null>>;

/** Where everybody and everything really is after each event. It knows nothing of minds. */
export class Stage {
  private readonly rooms: Places = new Map();
  private readonly containers: Places = new Map();
  /** By event, the room in which it happens. */
  private readonly sites: (string | null)[] = [];
  private readonly scene: string;
  private lastEntered: string;

  constructor(
    private readonly story: Story,
    private readonly convention: Convention,
  ) {
    this.scene = findScene(story.events);
    this.lastEntered = this.scene;
    if (convention.startInScene) {
      for (const [person, room] of startingRooms(story.events, story.cast.people, this.scene)) {
        this.rooms.set(person, new Timeline(room));
      }
    }
    story.events.forEach((event, index) => {
      this.sites.push(this.play(event, index));
    });
  }

  /** Of a person, a thing or a container. */
  roomOf(name: string, after?: number): string | null {
    return this.rooms.get(name)?.at(after) ?? null;
  }

  containerOf(thing: string, after?: number): string | null {
    return this.containers.get(thing)?.at(after) ?? null;
  }

  /** Whether the story says that this container shows what it holds. */
  isSeeThrough(container: string | null): boolean {
    return container !== null && (this.story.seeThrough?.includes(container) ?? false);
  }

  /** Whether somebody walks into the event's room. */
  isArrival(index: number): boolean {
    const event = this.story.events[index];
    if (event?.kind !== "enter" && event?.kind !== "be") return false;
    return event.who.some((person) => this.roomOf(person, index - 1) !== this.siteOf(index));
  }

  siteOf(event: number): string | null {
    return this.sites[event] ?? null;
  }

  peopleIn(room: string | null, after: number): string[] {
    if (room === null) return [];
    return this.story.cast.people.filter((person) => this.roomOf(person, after) === room);
  }

  private play(event: StoryEvent, index: number): string | null {
    const put = (names: string[], room: string | null): string | null => {
      for (const name of names) record(this.rooms, name, index, room);
      return room;
    };
    switch (event.kind) {
      case "enter":
      case "be": {
        const staysIn = event.kind === "be" ? this.roomOf(event.who[0] ?? "") : null;
        this.lastEntered = event.room ?? staysIn ?? this.scene;
        return put(event.who, this.lastEntered);
      }
      case "leave": {
        const room = this.roomOf(event.who[0] ?? "") ?? event.room;
        put(event.who, null);
        return room;
      }
      case "situate":
        return put([event.thing], event.room);
      case "contain":
        record(this.containers, event.object, index, event.container);
        return put([event.object, event.container], this.roomOfPlacing(event, index));
      case "label":
        return put([event.container], this.roomOf(event.container) ?? this.scene);
      case "move":
        record(this.containers, event.object, index, event.container);
        return put(
          [event.who, event.object, event.container],
          this.handledIn(event.who, event.object),
        );
      case "carry": {
        const contents = this.story.cast.objects.filter(
          (object) => this.containerOf(object) === event.object,
        );
        record(this.containers, event.object, index, null);
        return put([event.who, event.object, ...contents], event.room);
      }
      case "change":
        return put([event.who, event.object], this.handledIn(event.who, event.object));
      case "become":
        return put([event.object], this.roomOf(event.object) ?? this.scene);
      case "inspect":
        return put([event.who], this.handledIn(event.who, event.container));
      case "tell":
        return this.roomOf(event.who);
      case "aside":
        return this.roomOf(event.who[0] ?? "");
    }
  }

  /** Whoever handles a thing is with it, even if the story did not say that they came back. */
  private handledIn(person: string, thing: string): string {
    return this.roomOf(person) ?? this.roomOf(thing) ?? this.scene;
  }

  /** "The ball is in the box" names no room, so what follows has to tell. */
  private roomOfPlacing(placing: { object: string; container: string }, index: number): string {
    const { events } = this.story;
    const entered = new Map<string, string>();
    for (let next = index + 1; next < events.length; next++) {
      const event = events[next] as StoryEvent;
      if (event.kind === "situate" && [placing.object, placing.container].includes(event.thing)) {
        return event.room;
      }
      if (event.kind === "enter" || event.kind === "be") {
        for (const person of event.who) entered.set(person, event.room ?? this.scene);
      }
      if (!("object" in event) || event.object !== placing.object) continue;
      const room = "who" in event && (entered.get(event.who) ?? this.roomOf(event.who));
      if (room) return room;
      break;
    }
    if (!this.convention.startInScene) return this.lastEntered;
    return this.roomOf(placing.container) ?? this.roomOf(placing.object) ?? this.scene;
  }
}

function record(places: Places, name: string, event: number, place: string | null): void {
  const timeline = places.get(name) ?? new Timeline<string | null>(null);
  timeline.set(event, place);
  places.set(name, timeline);
}
