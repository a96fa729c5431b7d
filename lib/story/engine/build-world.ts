import type { ConventionName } from "#lib/schema/convention.ts";
import { CONVENTIONS } from "../conventions.ts";
import type { Story } from "../events.ts";
import type { World } from "../world.ts";
import { Contents } from "./contents.ts";
import { Minds } from "./minds.ts";
import { Perception } from "./perception.ts";
import { Stage } from "./stage.ts";

/** Plays a story out. Beliefs are worked out when they are first asked for. */
export function buildWorld(story: Story, convention: ConventionName): World {
  const switches = CONVENTIONS[convention];
  const stage = new Stage(story, switches);
  const perception = new Perception(story, stage, switches);
  const minds = new Minds(story, stage, perception, switches);
  const contents = new Contents(story, stage, perception, minds);
  return {
    sentences: story.sentences,
    cast: story.cast,
    events: story.events,
    owners: story.owners,
    seeThrough: story.seeThrough,
    convention,
    belief(chain, matter, after) {
      if (matter.kind === "contents") return contents.belief(chain, matter.container, after);
      return minds.belief(chain, matter, after) ?? contents.placeByLabel(chain, matter, after);
    },
    roomOf: (person, after) => stage.roomOf(person, after),
    isWith(person, thing, after) {
      const room = stage.roomOf(person, after);
      return room !== null && room === stage.roomOf(thing, after);
    },
    perceivers: (event) => perception.perceivers(event),
    trusts: (hearer, event) => perception.trusts(hearer, event),
    eventAtEndOf: (sentence) => story.events.findLastIndex((event) => event.sentence <= sentence),
  };
}
