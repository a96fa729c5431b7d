import type { Bank, Result, Work } from "./bank.ts";
import { conflictsOf } from "./examples.ts";
import { takesBeliefAsGiven, together } from "./figures.ts";
import type { GeneralRule } from "./grouping.ts";
import { holdingOf, soundnessOf } from "./holding.ts";

const MOST_OFFERED = 6;

function rightAnswers(results: Result[]): number {
  return results.flatMap(({ story, predictions }) =>
    story.questions.filter(({ answer }, index) => predictions[index]?.place === answer),
  ).length;
}

/**
 * A small set of correct rules, no two in conflict. Each in turn is the one that adds most right
 * answers, the earlier candidate winning a tie. A rule from belief to action closes the set.
 */
export function* offerSet<Rule extends GeneralRule>(bank: Bank, candidates: Rule[]): Work<Rule[]> {
  const stories = yield* bank.stories();
  const correct = new Map<Rule, Result[]>();
  for (const rule of candidates) {
    const results = yield* bank.run(rule);
    if (soundnessOf(holdingOf(results)) === "correct") correct.set(rule, results);
    yield;
  }

  const chosen: Rule[] = [];
  function rightWith(...more: Rule[]): number {
    const members = [...chosen, ...more].map((rule) => correct.get(rule) ?? []);
    return rightAnswers(together(stories, members));
  }
  function* firstCompatible(rules: Rule[]): Work<Rule | null> {
    for (const rule of rules)
      if ((yield* conflictsOf(bank, rule, chosen)).length === 0) return rule;
    return null;
  }

  const deriving = [...correct.keys()].filter(({ logic }) => !takesBeliefAsGiven(logic));
  while (chosen.length < MOST_OFFERED) {
    const before = rightWith();
    const gains: { rule: Rule; gain: number }[] = [];
    for (const rule of deriving) {
      gains.push({ rule, gain: rightWith(rule) - before });
      yield;
    }
    const ranked = gains.filter(({ gain }) => gain > 0).sort((one, other) => other.gain - one.gain);
    const best = yield* firstCompatible(ranked.map(({ rule }) => rule));
    if (!best) break;
    chosen.push(best);
  }

  const acting = [...correct.keys()].filter(
    ({ logic }) =>
      takesBeliefAsGiven(logic) &&
      logic.consequence.some((atom) => atom.kind === "looks" && !atom.negated),
  );
  const closing = chosen.length > 0 && (yield* firstCompatible(acting));
  return closing ? [...chosen, closing] : chosen;
}
