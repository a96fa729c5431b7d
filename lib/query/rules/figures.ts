import { hasRole, placesIn, type RuleLogic } from "#lib/rules/logic.ts";
import type { Prediction } from "#lib/rules/predictions.ts";
import type { Firing } from "#lib/rules/run-rule.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { type Cluster, clusteredRate } from "#lib/stats/rate.ts";
import type { Bank, BankStory, Result, Work } from "./bank.ts";
import type { GeneralRule } from "./grouping.ts";

const DEPTHS = [1, 2, 3, 4];

export interface Figures {
  /** Of the stories in which it applies, those in which it is never wrong. */
  holds: Rate;
  /** Of all questions, those to which it gives an answer. */
  coverage: Rate;
  /** Of those answers, the right ones. */
  right: Rate;
}

export interface BankFigures extends Figures {
  /** As `holds`, among the plain stories. */
  holdsPlainly: Rate;
  byDepth: (Figures & { depth: number })[];
}

/** Such a rule is handed the true belief by the engine, so its coverage is not its own doing. */
export function takesBeliefAsGiven({ cases, consequence }: RuleLogic): boolean {
  const isOfBelief = cases.flat().some((atom) => atom.kind === "believes" && !atom.negated);
  const isOfAction = consequence.every(({ kind }) => kind === "looks");
  return (
    (isOfBelief && isOfAction) ||
    consequence.flatMap(placesIn).some((at) => hasRole(at, "believed"))
  );
}

/** How many minds deep the deepest part of a consequence goes. */
function depthOf({ atoms }: Firing): number {
  return Math.max(1, ...atoms.map((atom) => ("minds" in atom ? atom.minds.length + 1 : 1)));
}

function rateOf(clusters: Cluster[]): Rate {
  return clusteredRate(clusters.filter(({ n }) => n > 0));
}

function figuresAt(results: Result[], counts: (depth: number) => boolean): Figures {
  const clusters = results.map(({ story, firings, predictions }) => {
    const fired = firings.filter((firing) => counts(depthOf(firing)));
    const asked = story.questions
      .map(({ question, answer }, index) => ({
        question,
        answer,
        given: predictions[index]?.place,
      }))
      .filter(({ question }) => counts(question.chain.length));
    const answered = asked.filter(({ given }) => given !== undefined);
    const right = answered.filter(({ given, answer }) => given === answer);
    return {
      holds: { hits: Number(fired.every(({ failed }) => !failed)), n: Math.min(fired.length, 1) },
      coverage: { hits: answered.length, n: asked.length },
      right: { hits: right.length, n: answered.length },
    };
  });
  return {
    holds: rateOf(clusters.map(({ holds }) => holds)),
    coverage: rateOf(clusters.map(({ coverage }) => coverage)),
    right: rateOf(clusters.map(({ right }) => right)),
  };
}

function figuresOf(results: Result[]): BankFigures {
  return {
    ...figuresAt(results, () => true),
    holdsPlainly: figuresAt(
      results.filter(({ story }) => story.isPlain),
      () => true,
    ).holds,
    byDepth: DEPTHS.map((depth) => ({ depth, ...figuresAt(results, (at) => at === depth) })),
  };
}

function laterOf(one: Prediction | null, other: Prediction | null): Prediction | null {
  return other && (!one || other.event > one.event) ? other : one;
}

/** Several rules as one. Of two answers, the one that rests on the later event wins, else the first. */
export function together(stories: BankStory[], members: Result[][]): Result[] {
  return stories.map((story, at) => {
    const results = members.flatMap((member) => member[at] ?? []);
    return {
      story,
      firings: results.flatMap(({ firings }) => firings),
      predictions: story.questions.map((_, index) =>
        results.map(({ predictions }) => predictions[index] ?? null).reduce(laterOf, null),
      ),
    };
  });
}

export function* ruleFigures(bank: Bank, rule: GeneralRule): Work<BankFigures> {
  return figuresOf(yield* bank.run(rule));
}

/** A rule that takes the belief as given answers nothing here: the set has to work the belief out. */
export function* setFigures(bank: Bank, rules: GeneralRule[]): Work<BankFigures> {
  const members: Result[][] = [];
  for (const rule of rules) {
    const results = yield* bank.run(rule);
    const isSilent = takesBeliefAsGiven(rule.logic);
    members.push(isSilent ? results.map((result) => ({ ...result, predictions: [] })) : results);
  }
  return figuresOf(together(yield* bank.stories(), members));
}
