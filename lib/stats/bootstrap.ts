import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Interval } from "#lib/schema/rate.ts";

const RESAMPLES = 2000;

function percentileInterval(resample: () => number | null): Interval | null {
  const values = Array.from({ length: RESAMPLES }, resample)
    .filter((value) => value !== null)
    .sort((a, b) => a - b);
  const low = values[Math.floor(0.025 * values.length)];
  const high = values[Math.ceil(0.975 * values.length) - 1];
  return low === undefined || high === undefined ? null : { low, high };
}

/** The 95% percentile interval of a statistic, resampling whole clusters, such as stories. */
export function bootstrapInterval<Value>(
  clusters: Value[][],
  statistic: (sample: Value[]) => number | null,
  seed = 0,
): Interval | null {
  if (clusters.length < 2) return null;
  const random = xoroshiro128plus(seed);
  const draw = (): Value[] => clusters[uniformInt(random, 0, clusters.length - 1)] ?? [];
  return percentileInterval(() => statistic(clusters.flatMap(draw)));
}

/**
 * The same for a statistic of totals, each cluster given as what it adds to them. Equal clusters are
 * only counted, which keeps ten thousand of them from stalling a server.
 */
export function bootstrapTotals(
  clusters: number[][],
  statistic: (totals: number[]) => number | null,
  seed: number,
): Interval | null {
  if (clusters.length < 2) return null;
  const random = xoroshiro128plus(seed);
  const kinds = [...new Map(clusters.map((cluster) => [String(cluster), cluster])).values()];
  const numbers = new Map(kinds.map((kind, index) => [String(kind), index]));
  const kindOf = clusters.map((cluster) => numbers.get(String(cluster)) ?? 0);

  return percentileInterval(() => {
    const times = kinds.map(() => 0);
    for (let drawn = 0; drawn < kindOf.length; drawn += 1) {
      const kind = kindOf[uniformInt(random, 0, kindOf.length - 1)] ?? 0;
      times[kind] = (times[kind] ?? 0) + 1;
    }
    const totalAt = (place: number): number =>
      kinds.reduce((sum, kind, index) => sum + (kind[place] ?? 0) * (times[index] ?? 0), 0);
    return statistic((kinds[0] ?? []).map((_, place) => totalAt(place)));
  });
}
