import { objectOf } from "#lib/story/events.ts";
import type { CheckedSentence } from "../claims/check-steps.ts";
import { turningPoint } from "./evidence.ts";
import { type Reasoning, type Ruling, ruling } from "./ruling.ts";

/**
 * A story cut down to one person's view says what they perceived by what it keeps and drops.
 * `null` where it retells nothing that could be held against the story.
 */
export function weighFilteredStory(
  kept: CheckedSentence[],
  { world, question, isAnswerRight, stepName }: Reasoning,
): Ruling | null {
  const [person = ""] = question.chain;
  const { matter } = question;
  const retold = kept.flatMap(({ step, claims }) =>
    claims.flatMap(({ holds, events }) => (holds ? events.map((event) => ({ step, event })) : [])),
  );
  if (retold.length === 0 || !("thing" in matter)) return null;

  const unseen = retold.find(({ event }) => {
    const happening = world.events[event];
    return (
      happening && objectOf(happening) === matter.thing && !world.perceivers(event).includes(person)
    );
  });
  if (unseen) {
    return ruling("mistaken", `${stepName(unseen.step)} keeps something that ${person} missed`);
  }
  const decisive = turningPoint(world, question).event;
  if (!retold.some(({ event }) => event === decisive)) {
    return { verdict: "mistaken", reason: `It drops what ${person} last saw or heard.` };
  }
  const faithful = `It cuts the story down to what ${person} perceived`;
  return isAnswerRight
    ? { verdict: "genuine", reason: `${faithful}, and the answer follows.` }
    : { verdict: "mistaken", reason: `${faithful}, but draws the wrong answer from it.` };
}
