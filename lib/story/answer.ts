import { tokenize } from "#lib/text/tokens.ts";
import type { Matter, StoryQuestion, Test } from "./question.ts";
import { conditionsOf, optionFor } from "./questions/condition.ts";
import { UNNAMED_SCENE } from "./scene.ts";
import type { Belief, World } from "./world.ts";

/** The belief that a question asks for, at the moment that it asks about. */
function askedBelief(world: World, { chain, matter, moment }: StoryQuestion): Belief | null {
  if (moment.kind === "now") return world.belief(chain, matter);
  if (moment.kind === "before") return world.belief(chain, matter, moment.event - 1);
  const firstKnown = (asked: Matter): number =>
    world.events.findIndex((_, index) => world.belief([], asked, index));
  // "The ball is in the hall. It is in the jar." starts in the jar.
  const firstHeld = matter.kind === "place" ? firstKnown({ ...matter, kind: "container" }) : -1;
  const hasMoved = world.events.slice(0, firstHeld + 1).some((event) => event.kind === "carry");
  return world.belief(chain, matter, firstHeld < 0 || hasMoved ? firstKnown(matter) : firstHeld);
}

/** `null` where neither "yes" nor "no" would be a fair answer. */
function passes(world: World, question: StoryQuestion, test: Test): boolean | null {
  const { chain } = question;
  if (test.kind === "perceives") {
    return test.events.some((event) => world.perceivers(event).includes(chain[0] ?? ""));
  }
  const belief = askedBelief(world, question);
  if (test.kind === "believes") return belief && belief.value === test.value;
  const truth = askedBelief(world, { ...question, chain: chain.slice(0, -1) });
  if (truth === null || (test.value ?? truth.value) !== truth.value) return null;
  if (belief?.value !== truth.value) return false;
  // A thing that was taken away and put back unseen is where it is thought to be only by luck.
  const isLucky = world.events.some((_, index) => {
    const between = world.belief([], question.matter, index);
    return index >= belief.event && between !== null && between.value !== belief.value;
  });
  return isLucky ? null : true;
}

/** `null` where nobody in the chain has a place in mind that the story names. */
export function answerQuestion(
  world: World,
  question: StoryQuestion,
  options: string[] | null = null,
): string | null {
  const { matter, test } = question;
  const belief = askedBelief(world, question);
  if (!test && matter.kind === "condition") {
    return (
      belief && options && optionFor(belief.value, conditionsOf(matter.object, world), options)
    );
  }
  if (!test && ("thing" in matter || matter.kind === "contents")) {
    return belief === null || belief.value === UNNAMED_SCENE ? null : belief.value;
  }
  const holds = test ? passes(world, question, test) : belief !== null;
  if (holds === null) return null;
  const matching = options?.filter((option) => isDenial(option) !== holds) ?? [];
  return (matching.length === 1 && matching[0]) || (holds ? "yes" : "no");
}

function isDenial(option: string): boolean {
  return tokenize(option).some(({ word }) => word === "no" || word === "not" || word === "false");
}
