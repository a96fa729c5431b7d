import type { StoryEvent } from "#lib/story/events.ts";
import type { Chain, StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { allOf, isOrAre } from "#lib/text/wording.ts";

/** "the key is in the box" */
export function lying(thing: string, container: string): string {
  return `the ${thing} ${isOrAre(thing)} in the ${container}`;
}

/** "Ann believes that Bo believes that" */
export function believing(chain: Chain): string {
  return chain.map((person) => `${person} believes that`).join(" ");
}

function deed(world: World, index: number): string {
  const event = world.events[index] as StoryEvent;
  if (event.kind !== "move") return "";
  const isFirst = world.belief([], { kind: "container", thing: event.object }, index - 1) === null;
  return `${event.who} ${isFirst ? "put" : "move"} the ${event.object} ${isFirst ? "in" : "to"} the ${event.container}`;
}

/** What one person made of a move. */
function witnessing(world: World, person: string, index: number): string {
  const event = world.events[index] as StoryEvent;
  if (event.kind === "move" && event.who === person)
    return `${person} saw the ${event.object} in the ${event.container}.`;
  if (!world.perceivers(index).includes(person))
    return `${person} did not see ${deed(world, index)}.`;
  return `${person} ${event.secretWatchers.includes(person) ? "secretly " : ""}saw ${deed(world, index)}.`;
}

/** How the people came by a belief. */
function origin(
  world: World,
  people: string[],
  thing: string,
  container: string,
  index: number,
): string[] {
  const event = world.events[index] as StoryEvent;
  if (event.kind === "move") return people.map((person) => witnessing(world, person, index));
  if (event.kind === "tell") {
    const hearers = event.to ?? people;
    return [
      `${event.who} told ${allOf(hearers)} that ${lying(thing, container)}.`,
      `${allOf(hearers)} trusted ${event.who}.`,
    ];
  }
  const reason = world.seeThrough?.includes(container) ? [`The ${container} is transparent.`] : [];
  return [...reason, ...people.map((person) => `${person} saw the ${thing} in the ${container}.`)];
}

/** Why a later move left the chain's belief as it was. */
function missing(world: World, chain: Chain, index: number): string[] {
  const absent = chain.find((person) => !world.perceivers(index).includes(person));
  if (absent) return [witnessing(world, absent, index)];
  const spy = chain.slice(1).find((person) => world.events[index]?.secretWatchers.includes(person));
  return spy
    ? [witnessing(world, spy, index), `${chain[0]} does not know that ${spy} was watching.`]
    : [];
}

function placeSteps(world: World, { chain, matter, test }: StoryQuestion, thing: string): string[] {
  if (test?.kind === "perceives")
    return test.events.map((index) => witnessing(world, chain[0] ?? "", index));
  const belief = world.belief(chain, matter);
  if (!belief) return [];
  const isMove = (event: StoryEvent): boolean => event.kind === "move" && event.object === thing;
  if (chain.length === 0) {
    const last = world.events[belief.event];
    const mover =
      last?.kind === "move" ? [`${last.who} moved the ${thing} to the ${belief.value}.`] : [];
    return [...mover, `In the end ${lying(thing, belief.value)}.`];
  }
  const later = world.events.flatMap((event, index) =>
    index > belief.event && isMove(event) ? missing(world, chain, index) : [],
  );
  return [
    ...origin(world, [...new Set(chain)], thing, belief.value, belief.event),
    ...later,
    `So ${believing(chain)} ${lying(thing, belief.value)}.`,
  ];
}

function contentsSteps(
  world: World,
  { chain, matter, test }: StoryQuestion,
  container: string,
): string[] {
  const real = world.belief([], matter)?.value ?? "";
  const belief = world.belief(chain, matter);
  if (!belief || chain.length === 0) return [`In fact ${lying(real, container)}.`];
  const hasSeen = (person: string, thing: string): boolean =>
    world.events.some(
      (event, index) =>
        event.kind !== "tell" &&
        world.belief([person], { kind: "container", thing }, index)?.event === index,
    );
  const sightingsOf = (thing: string): string[] =>
    [...new Set(chain)].map(
      (person) =>
        `${person} ${hasSeen(person, thing) ? "saw" : "never saw"} the ${thing} in the ${container}.`,
    );
  const sightings = sightingsOf(real);
  if (test?.kind === "perceives") return sightings;
  const conclusion = `So ${believing(chain)} ${lying(belief.value, container)}.`;
  if (world.events[belief.event]?.kind === "tell")
    return [...sightings, ...origin(world, [], belief.value, container, belief.event), conclusion];
  if (belief.value === real) return [...sightings, conclusion];
  const isByLabel = world.events.some((it) => it.kind === "label" && it.contents === belief.value);
  if (!isByLabel) return [...sightingsOf(belief.value), ...sightings, conclusion];
  // The first of the chain who is taken to go by the label, and the one who takes them to.
  const depth = chain.findIndex(
    (_, at) => world.belief(chain.slice(0, at + 1), matter)?.value === belief.value,
  );
  const grounds =
    depth > 0
      ? [`As far as ${chain[depth - 1]} can tell, ${chain[depth]} has only the label to go by.`]
      : [];
  return [...sightings, `The label says "${belief.value}".`, ...grounds, conclusion];
}

/** From what was perceived to the belief that a generated question turns on. */
export function referenceSteps(world: World, question: StoryQuestion): string[] {
  const { matter } = question;
  if (matter.kind === "contents") return contentsSteps(world, question, matter.container);
  return "thing" in matter ? placeSteps(world, question, matter.thing) : [];
}
