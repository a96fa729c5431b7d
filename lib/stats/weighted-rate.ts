import { sum, sumBy } from "#lib/lists/sums.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { byStory, clusteredStandardError, criticalValue, wilsonInterval } from "./rate.ts";

export interface Observation {
  story: string;
  /** How many of the population it stands for. */
  weight: number;
  /** From 0 to 1. */
  score: number;
}

/** Kish's: how many equal weights would be as precise as these. */
function effectiveCount(weights: number[]): number {
  return sum(weights) ** 2 / sumBy(weights, (weight) => weight ** 2);
}

/**
 * The weighted mean score, with `clusteredRate`'s interval on the weighted totals of stories.
 * It takes no credit for stratifying or for a finite population, so it errs on the wide side.
 * `hits` is not weighted.
 */
export function weightedRate(observations: Observation[]): Rate {
  const clusters = byStory(observations).map((own) => ({
    hits: sumBy(own, ({ weight, score }) => weight * score),
    n: sumBy(own, ({ weight }) => weight),
  }));
  const hits = sumBy(observations, ({ score }) => score);
  const counts = { hits, n: observations.length, stories: clusters.length };
  if (counts.n === 0) return { ...counts, value: null, interval: null };
  const storyWeights = clusters.map(({ n }) => n);
  const value = sumBy(clusters, (cluster) => cluster.hits) / sum(storyWeights);
  if (counts.stories < 2) return { ...counts, value, interval: null };

  const effectiveN =
    value === 0 || value === 1
      ? effectiveCount(storyWeights)
      : Math.min(
          effectiveCount(observations.map(({ weight }) => weight)),
          (value * (1 - value)) / clusteredStandardError(clusters) ** 2,
        );
  const interval = wilsonInterval(value, effectiveN, criticalValue(counts.stories));
  return { ...counts, value, interval };
}
