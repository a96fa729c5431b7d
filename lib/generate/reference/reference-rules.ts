import { testRule } from "#lib/rules/test-rule.ts";
import type { Random } from "#lib/stats/random.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { believing, lying } from "./reference-steps.ts";

// Each list words one rule in several ways. Not every way is true of every story.

const SEEING = [
  "If a person sees an object moved, then they believe it is in the new place.",
  "If someone watches a move, then they know where the object is.",
  "If a person sees an object in a place, then they believe it is there.",
];
const MISSING = [
  "If a person does not see a move, then they keep their old belief.",
  "If someone misses a move, then their belief does not change.",
  "If a person leaves before an object is moved, then they do not see the move.",
];
const TRUSTING = [
  "If a person is told where an object is and trusts the speaker, then they believe it is there.",
  "If someone trusts what they are told, then they believe the object is in that place.",
];
const NESTING = [
  "If A and B both see a move, then A thinks that B believes the object is in the new place.",
  "If A does not see B see a move, then A thinks that B keeps the old belief.",
  "If A sees B leave before a move, then A thinks that B keeps the old belief.",
];
const ACTING = [
  "If a person believes an object is in a place, then they look for it there.",
  "If someone thinks an object is in a container, then they will search that container.",
  "If a person believes that an object is somewhere, then they will look there.",
];

/** The same ground, covered for the people in the question. */
function namedRules(
  world: World,
  { chain, matter }: StoryQuestion,
): Record<"origin" | "acting", string[]> {
  const belief = world.belief(chain, matter);
  const [person] = chain;
  const event = world.events[belief?.event ?? -1];
  if (!belief || !person || !("thing" in matter)) return { origin: [], acting: [] };
  const conclusion = `${believing(chain)} ${lying(matter.thing, belief.value)}`;
  const isOwn = chain.length === 1;
  return {
    origin:
      event?.kind === "move" && isOwn
        ? [`If ${person} last saw the ${matter.thing} in the ${belief.value}, then ${conclusion}.`]
        : [],
    acting: isOwn ? [`If ${conclusion}, then ${person} will look in the ${belief.value}.`] : [],
  };
}

/** A rule for each link from perception to action that the question needs, each run on the story first. */
export function referenceRules(world: World, question: StoryQuestion, random: Random): string[] {
  const { chain, matter } = question;
  const learnt = world.belief(chain, matter)?.event ?? -1;
  const isTold = world.events[learnt]?.kind === "tell";
  const missesMove = world.events.some((event, index) => index > learnt && event.kind === "move");
  const named = namedRules(world, question);
  const links = [
    isTold ? TRUSTING : [...SEEING, ...named.origin],
    missesMove ? MISSING : [],
    chain.length > 1 ? NESTING : [],
    [...ACTING, ...named.acting],
  ];
  const holds = (rule: string): boolean => testRule(rule, world).status === "holds";
  return links.flatMap((wordings) => random.shuffle(wordings).find(holds) ?? []);
}
