import { tokenize } from "#lib/text/tokens.ts";
import type { StoryQuestion } from "./question.ts";
import { UNNAMED_SCENE } from "./scene.ts";
import type { Belief, World } from "./world.ts";

/** The belief that a question asks for, at the moment that it asks about. */
export function askedBelief(world: World, { chain, matter, moment }: StoryQuestion): Belief | null {
  if (moment.kind === "now") return world.belief(chain, matter);
  if (moment.kind === "before") return world.belief(chain, matter, moment.event - 1);
  const firstOf = (asked: typeof matter): Belief | null => {
    const first = world.events.findIndex((_, index) => world.belief(chain, asked, index));
    return world.belief(chain, asked, first);
  };
  if (matter.kind !== "place") return firstOf(matter);
  return firstOf({ ...matter, kind: "container" }) ?? firstOf(matter);
}

/** `null` where nobody in the chain has a place in mind that the story names. */
export function answerQuestion(
  world: World,
  question: StoryQuestion,
  options: string[] | null = null,
): string | null {
  const belief = askedBelief(world, question);
  if ("thing" in question.matter) {
    return belief === null || belief.value === UNNAMED_SCENE ? null : belief.value;
  }
  const holds = belief !== null;
  const matching = options?.filter((option) => isDenial(option) !== holds) ?? [];
  return (matching.length === 1 && matching[0]) || (holds ? "yes" : "no");
}

function isDenial(option: string): boolean {
  return tokenize(option).some(({ word }) => word === "no" || word === "not" || word === "false");
}
