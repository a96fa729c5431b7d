import { sum, sumBy } from "#lib/lists/sums.ts";
import type { Interval } from "#lib/schema/rate.ts";
import { bootstrapTotals } from "./bootstrap.ts";

/** The labels that different people gave one thing. */
type Unit = readonly string[];

/** The disagreement observed, then each category's count. Those of several stories add up. */
function totalsOf(units: readonly Unit[], categories: string[]): number[] {
  const pairable = units.filter((unit) => unit.length >= 2);
  let observed = 0;
  for (const unit of pairable) {
    for (const value of unit) {
      observed += unit.filter((other) => other !== value).length / (unit.length - 1);
    }
  }
  const values = pairable.flat();
  const counts = categories.map((category) => values.filter((value) => value === category).length);
  return [observed, ...counts];
}

function alphaOf([observed = 0, ...counts]: number[]): number | null {
  const n = sum(counts);
  const expected = sumBy(counts, (count) => count * (n - count));
  return expected === 0 ? null : 1 - ((n - 1) * observed) / expected;
}

/**
 * Krippendorff's alpha for nominal labels. A unit with one label says nothing and is left out.
 * `null` where fewer than two categories occur, since no disagreement could then be expected.
 */
export function krippendorffsAlpha(units: readonly Unit[]): number | null {
  return alphaOf(totalsOf(units, [...new Set(units.flat())]));
}

/** Resamples stories, each with all its units. */
export function alphaInterval(stories: Unit[][], seed: number): Interval | null {
  const categories = [...new Set(stories.flat(2))];
  const totals = stories.map((units) => totalsOf(units, categories));
  return bootstrapTotals(totals, alphaOf, seed);
}
