import fc from "fast-check";
import { expect, it } from "vitest";
import { ConventionName } from "#lib/schema/convention.ts";
import type { Story } from "../events.ts";
import { actorsOf } from "../events.ts";
import {
  BALL,
  CONTAINERS,
  contain,
  enter,
  leave,
  move,
  PEOPLE,
  ROOMS,
  type Scripted,
  storyOf,
  tell,
} from "../testing/stories.ts";
import { buildWorld } from "./build-world.ts";

const SEEDED = { seed: 20, numRuns: 400 };

const convention = fc.constantFrom(...ConventionName.options);
const container = fc.constantFrom(...CONTAINERS);
const room = fc.constantFrom(...ROOMS);
const person = fc.constantFrom(...PEOPLE);
const chain = fc.array(person, { minLength: 1, maxLength: 6 });

function deedBy(who: fc.Arbitrary<string>): fc.Arbitrary<Scripted> {
  return fc.oneof(
    fc.tuple(room, who).map((parts) => enter(...parts)),
    who.map((name) => leave(name)),
    fc.tuple(who, container).map((parts) => move(...parts)),
    fc.record({ kind: fc.constant("carry" as const), who, object: fc.constant("ball"), room }),
  );
}

const talk = fc
  .tuple(person, fc.option(fc.subarray(PEOPLE, { minLength: 1 })), container)
  .map((parts) => tell(...parts));
const look = fc.record({ kind: fc.constant("inspect" as const), who: person, container });

/** The opening move fixes the ball's room, which later events could otherwise decide. */
function scriptOf(action: fc.Arbitrary<Scripted>): fc.Arbitrary<Scripted[]> {
  const opening = [enter("hall", ...PEOPLE), contain("jar"), move("Ann", "tin")];
  return fc
    .array(action, { minLength: 1, maxLength: 16, size: "max" })
    .map((rest) => [...opening, ...rest]);
}

const script = scriptOf(fc.oneof({ arbitrary: deedBy(person), weight: 4 }, talk, look));

it("lets no event that somebody missed change what they believe, or think that others do", () => {
  fc.assert(
    fc.property(convention, script, chain, (name, actions, believers) => {
      const world = buildWorld(storyOf(actions), name);
      world.events.forEach((_, index) => {
        if (world.perceivers(index).includes(believers[0] ?? "")) return;
        expect(world.belief(believers, BALL, index)).toEqual(
          world.belief(believers, BALL, index - 1),
        );
      });
    }),
    SEEDED,
  );
});

it("lets a secret watcher change nobody else's beliefs", () => {
  fc.assert(
    fc.property(convention, script, fc.nat(), chain, (name, actions, pick, believers) => {
      const plain = buildWorld(storyOf(actions), name);
      const watched = pick % actions.length;
      const secretWatchers = PEOPLE.filter(
        (other) => other !== believers[0] && !plain.perceivers(watched).includes(other),
      );
      const spied = actions.map((action, index) =>
        index === watched ? { ...action, secretWatchers } : action,
      );
      expect(buildWorld(storyOf(spied), name).belief(believers, BALL)).toEqual(
        plain.belief(believers, BALL),
      );
    }),
    SEEDED,
  );
});

it("has people who were always together agree at every depth", () => {
  const pair = ["Ann", "Bo"];
  const together = fc.oneof(
    room.map((where) => enter(where, ...pair)),
    fc.constant(leave(...pair)),
    deedBy(fc.constantFrom("Cy", "Di")),
  );
  const pairChain = fc.array(fc.constantFrom(...pair), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(convention, scriptOf(together), pairChain, (name, actions, believers) => {
      const world = buildWorld(storyOf(actions), name);
      expect(world.belief(believers, BALL)).toEqual(world.belief(["Ann"], BALL));
    }),
    SEEDED,
  );
});

it("changes nothing when people swap names", () => {
  const names = fc.shuffledSubarray(PEOPLE, { minLength: PEOPLE.length });
  fc.assert(
    fc.property(convention, script, chain, names, (name, actions, believers, swapped) => {
      const rename = (word: string): string => swapped[PEOPLE.indexOf(word)] ?? word;
      const story = storyOf(actions);
      const events: Story["events"] = JSON.parse(
        JSON.stringify(story.events).replace(/\w+/g, rename),
      );
      expect(buildWorld({ ...story, events }, name).belief(believers.map(rename), BALL)).toEqual(
        buildWorld(story, name).belief(believers, BALL),
      );
    }),
    SEEDED,
  );
});

it("changes nothing when asides are added", () => {
  fc.assert(
    fc.property(convention, script, chain, (name, actions, believers) => {
      const noisy = storyOf(actions).events.flatMap((event): Scripted[] => [
        { kind: "aside", who: actorsOf(event) },
        event,
      ]);
      expect(buildWorld(storyOf(noisy), name).belief(believers, BALL)?.value).toBe(
        buildWorld(storyOf(actions), name).belief(believers, BALL)?.value,
      );
    }),
    SEEDED,
  );
});
