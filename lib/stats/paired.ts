import type { Difference } from "#lib/schema/rate.ts";
import { type Cluster, clusteredStandardError, criticalValue, wilsonInterval } from "./rate.ts";

/** Two runs' scores, from 0 to 1, on one item. */
export interface Pair {
  story: string;
  base: number;
  other: number;
}

function halfWidth(clusters: Cluster[]): number {
  const critical = criticalValue(clusters.length);
  const error = clusteredStandardError(clusters);
  // No spread does not prove none: allow for as many stories differing as none seen would allow.
  return error < 1e-12 ? wilsonInterval(0, clusters.length, critical).high : critical * error;
}

/** The mean of the items' differences, with a 95% interval clustered by story. */
export function pairedDifference(pairs: Pair[]): Difference {
  const byStory = new Map<string, Cluster>();
  const sums = { base: 0, other: 0 };
  for (const { story, base, other } of pairs) {
    const cluster = byStory.get(story) ?? { hits: 0, n: 0 };
    byStory.set(story, { hits: cluster.hits + other - base, n: cluster.n + 1 });
    sums.base += base;
    sums.other += other;
  }
  const n = pairs.length;
  const stories = byStory.size;
  if (n === 0) return { n, stories, base: null, other: null, value: null, interval: null };

  const value = (sums.other - sums.base) / n;
  const means = { n, stories, base: sums.base / n, other: sums.other / n, value };
  if (stories < 2) return { ...means, interval: null };
  const half = halfWidth([...byStory.values()]);
  return {
    ...means,
    interval: { low: Math.max(-1, value - half), high: Math.min(1, value + half) },
  };
}

/** McNemar's exact two-sided p, from the two kinds of discordant pair. Pairs must be independent. */
export function mcnemarExact(gained: number, lost: number): number {
  const n = gained + lost;
  // In logarithms, since 2 to the power of −n is zero for n past a thousand or so.
  let logTerm = -n * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(gained, lost); k += 1) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
