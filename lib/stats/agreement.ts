import { sum } from "#lib/lists/sums.ts";
import type { Interval } from "#lib/schema/rate.ts";
import { bootstrapTotals } from "./bootstrap.ts";

/** Two raters' labels of one thing. */
type Pair = readonly [string, string];

/** The pairs that agree, then each category's count for the first rater, then for the second. */
function totalsOf(pairs: readonly Pair[], categories: string[]): number[] {
  const countsOf = (rater: 0 | 1): number[] =>
    categories.map((category) => pairs.filter((pair) => pair[rater] === category).length);
  const agreed = pairs.filter(([first, second]) => first === second).length;
  return [agreed, ...countsOf(0), ...countsOf(1)];
}

function kappaOf([agreed = 0, ...counts]: number[]): number | null {
  const firsts = counts.slice(0, counts.length / 2);
  const seconds = counts.slice(counts.length / 2);
  const n = sum(firsts);
  const byChance = sum(firsts.map((count, index) => count * (seconds[index] ?? 0)));
  return byChance === n * n ? null : (agreed * n - byChance) / (n * n - byChance);
}

/** Agreement of two raters beyond chance. `null` where chance alone explains it, or with no pair. */
export function cohensKappa(pairs: readonly Pair[]): number | null {
  return kappaOf(totalsOf(pairs, [...new Set(pairs.flat())]));
}

/** Resamples stories, each with all its pairs. */
export function kappaInterval(stories: Pair[][], seed: number): Interval | null {
  const categories = [...new Set(stories.flat(2))];
  const totals = stories.map((pairs) => totalsOf(pairs, categories));
  return bootstrapTotals(totals, kappaOf, seed);
}
