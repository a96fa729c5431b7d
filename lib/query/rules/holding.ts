import type { Cluster } from "#lib/stats/rate.ts";
import type { Bank, Result, Work } from "./bank.ts";
import type { GeneralRule } from "./grouping.ts";

/** Of the stories in which a rule applies, those in which it is never wrong. Counts, with no interval. */
export interface Holding {
  holds: Cluster;
  holdsPlainly: Cluster;
}

/** `exceptions`: never wrong in a plain story, but upset by a message, a spy or a sleeper. */
export type Soundness = "correct" | "exceptions" | "unsound" | "untested";

export function soundnessOf({ holds, holdsPlainly }: Holding): Soundness {
  if (holds.n === 0) return "untested";
  if (holds.hits === holds.n) return "correct";
  return holdsPlainly.n > 0 && holdsPlainly.hits === holdsPlainly.n ? "exceptions" : "unsound";
}

export function everFails({ holds }: Pick<Holding, "holds">): boolean {
  return holds.hits < holds.n;
}

function countHolding(results: Result[]): Cluster {
  const applied = results.filter(({ firings }) => firings.length > 0);
  const held = applied.filter(({ firings }) => firings.every(({ failed }) => !failed));
  return { hits: held.length, n: applied.length };
}

export function holdingOf(results: Result[]): Holding {
  const plain = results.filter(({ story }) => story.isPlain);
  return { holds: countHolding(results), holdsPlainly: countHolding(plain) };
}

export function* ruleHolding(bank: Bank, rule: GeneralRule): Work<Holding> {
  return holdingOf(yield* bank.run(rule));
}
