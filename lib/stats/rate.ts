import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { groupBy } from "#lib/lists/grouping.ts";
import { sumBy } from "#lib/lists/sums.ts";
import type { Interval, Rate } from "#lib/schema/rate.ts";

/** The outcomes on one story. Questions on a story are not independent, so it is the unit. */
export interface Cluster {
  hits: number;
  n: number;
}

const Z_95 = 1.959963984540054;

/** Wilson's score interval. `n` may be an effective sample size, and so fractional. */
export function wilsonInterval(share: number, n: number, critical = Z_95): Interval {
  const spread = critical ** 2 / n;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return { low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}

function pooled(clusters: Cluster[]): Cluster {
  return { hits: sumBy(clusters, ({ hits }) => hits), n: sumBy(clusters, ({ n }) => n) };
}

/** The cluster-robust standard error of the mean, with the G/(G−1) correction. Needs G ≥ 2. */
export function clusteredStandardError(clusters: Cluster[]): number {
  const { hits, n } = pooled(clusters);
  const squares = sumBy(clusters, (cluster) => (cluster.hits - (cluster.n * hits) / n) ** 2);
  return Math.sqrt((squares * clusters.length) / (clusters.length - 1)) / n;
}

/** The critical value of a 95% interval on G clusters. */
export function criticalValue(clusterCount: number): number {
  return tQuantile(0.975, clusterCount - 1);
}

/**
 * A share with its 95% interval: Wilson's, on the number of independent items that would give
 * the clustered standard error. Unlike mean ± t·SE, it stays within 0 to 1 and never has no width.
 */
export function clusteredRate(clusters: Cluster[]): Rate {
  const { hits, n } = pooled(clusters);
  const stories = clusters.length;
  if (n === 0) return { hits, n, stories, value: null, interval: null };
  const value = hits / n;
  if (stories < 2) return { hits, n, stories, value, interval: null };

  // All right or all wrong says nothing of how alike a story's answers are, so assume the worst.
  const isUniform = hits === 0 || hits === n;
  const effectiveN = isUniform
    ? stories
    : Math.min(n, (value * (1 - value)) / clusteredStandardError(clusters) ** 2);
  const interval = wilsonInterval(value, effectiveN, criticalValue(stories));
  return { hits, n, stories, value, interval };
}

export function byStory<Value extends { story: string }>(values: Value[]): Value[][] {
  return [...groupBy(values, ({ story }) => story).values()];
}

/** The share of these rows that are hits, clustered by their stories. */
export function rateAmong<Row extends { story: string }>(
  rows: Row[],
  isHit: (row: Row) => boolean,
): Rate {
  return clusteredRate(
    byStory(rows).map((own) => ({ hits: own.filter(isHit).length, n: own.length })),
  );
}
