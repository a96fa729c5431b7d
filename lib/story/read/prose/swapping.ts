import { type Clause, takeAdjunct } from "../grammar/clause.ts";
import { Unclear } from "../unclear.ts";
import { objectOf, readHandling } from "./handling.ts";
import type { Narrative } from "./narrative.ts";

/** "Swaps the pie and the cake" moves each to where the other was. */
export function readSwapping(story: Narrative, who: string[], clause: Clause): void {
  const partner = takeAdjunct(clause, /^(?:with|for)$/);
  const phrases = partner ? [...clause.objects, partner] : clause.objects;
  const things = phrases.map((phrase) => objectOf(story, phrase));
  const goals = things.flatMap((thing) => thing.container ?? []).reverse();
  const isPair = things.length === 2 && new Set(goals).size === 2;
  if (!isPair || clause.adjuncts.length > 0 || story.inHand) {
    throw new Unclear("It is not clear which two things change places.");
  }
  for (const [at, goal] of goals.entries()) {
    const preposition = goal.holds ?? "in";
    readHandling(story, who, {
      ...clause,
      objects: [{ kind: "thing", name: things[at]?.name ?? "" }],
      adjuncts: [{ preposition, phrases: [{ kind: "thing", name: goal.name }] }],
    });
  }
  story.things.focus = things;
}
