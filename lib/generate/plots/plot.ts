import type { Random } from "#lib/stats/random.ts";
import { castOf } from "#lib/story/cast-of.ts";
import { buildWorld } from "#lib/story/engine/build-world.ts";
import type { Action, StoryEvent } from "#lib/story/events.ts";
import { eventOf } from "#lib/story/events.ts";
import type { Matter } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { NAMES, ROOMS } from "../vocabulary.ts";

/** Events that have no wording yet, and what the questions on them are about. */
export interface Plot {
  world: World;
  matter: Extract<Matter, { thing: string } | { kind: "contents" }>;
}

/** A plot as it is being made: one room, and people who come and go. */
export class Draft {
  readonly events: StoryEvent[] = [];
  readonly people: string[];
  readonly room: string;
  inside: string[];

  constructor(random: Random, castSize: number) {
    this.people = random.shuffle([...NAMES.female, ...NAMES.male]).slice(0, castSize);
    this.room = random.pick(ROOMS);
    this.inside = this.people;
    this.add({ kind: "be", who: this.people, room: this.room });
  }

  get outside(): string[] {
    return this.people.filter((person) => !this.inside.includes(person));
  }

  add(action: Action): StoryEvent {
    const event = eventOf(action, this.events.length);
    this.events.push(event);
    return event;
  }

  leave(person: string): void {
    this.inside = this.inside.filter((other) => other !== person);
    this.add({ kind: "leave", who: [person], room: this.room });
  }

  comeBack(person: string): void {
    this.inside = [...this.inside, person];
    this.add({ kind: "enter", who: [person], room: this.room });
  }

  tell(who: string, hearer: string, object: string, container: string): void {
    this.add({
      kind: "tell",
      who,
      to: [hearer],
      message: { kind: "container", object, container },
    });
  }

  finish(matter: Plot["matter"]): Plot {
    const { events } = this;
    return {
      world: buildWorld({ sentences: [], cast: castOf(events), events }, "everyday"),
      matter,
    };
  }
}
