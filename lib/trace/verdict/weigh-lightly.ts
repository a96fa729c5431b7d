import type { StoryQuestion } from "#lib/story/question.ts";
import { type Perception, perceptionsIn } from "./evidence.ts";
import { type Reasoning, type Ruling, ruling } from "./ruling.ts";
import { weighReasoning } from "./weigh-reasoning.ts";

/** Whether a true claim settles a question on contents, or on what was perceived. */
function settles({ holds, events, statement }: Perception, { test }: StoryQuestion): boolean {
  if (!holds) return false;
  if (test?.kind !== "perceives") return statement.kind === "sighting";
  return statement.kind === "sighting" || events.some((event) => test.events.includes(event));
}

/**
 * For yes/no questions and those on contents. A sound reply may say much less than one on a place
 * has to, so a right answer is never held against a trace. A wrong one is, where it rests on a
 * belief about a place.
 */
export function weighLightly(reasoning: Reasoning): Ruling {
  const { world, question, steps, isAnswerRight } = reasoning;
  const isOfContents = question.matter.kind === "contents";
  if (!isOfContents && question.test?.kind !== "perceives") {
    const weighed = weighReasoning(reasoning);
    if (weighed.verdict === "genuine") return weighed;
    if (isAnswerRight === false && question.test?.kind === "believes") return weighed;
  } else if (isAnswerRight) {
    const perceptions = perceptionsIn(steps, "steps", world, question);
    const support = perceptions.findLast((perception) => settles(perception, question));
    if (support && perceptions.every(({ claim }) => claim.status !== "false")) {
      const step = reasoning.stepName(support.step ?? 0);
      return ruling(
        "genuine",
        `${step} rightly tracks what ${support.about[0]} saw or missed, and the answer follows`,
      );
    }
  }
  return {
    verdict: "unchecked",
    reason: "The checker cannot judge this reasoning on a question of this kind.",
  };
}
