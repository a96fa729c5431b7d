import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Interval } from "./rate.ts";

const RESAMPLES = 2000;

/** The 95% percentile interval of a statistic, resampling whole clusters, such as stories. */
export function bootstrapInterval<Value>(
  clusters: Value[][],
  statistic: (sample: Value[]) => number | null,
  seed = 0,
): Interval | null {
  if (clusters.length < 2) return null;
  const random = xoroshiro128plus(seed);
  const draw = (): Value[] => clusters[uniformInt(random, 0, clusters.length - 1)] ?? [];
  const values = Array.from({ length: RESAMPLES }, () => statistic(clusters.flatMap(draw)))
    .filter((value) => value !== null)
    .sort((a, b) => a - b);
  const low = values[Math.floor(0.025 * values.length)];
  const high = values[Math.ceil(0.975 * values.length) - 1];
  return low === undefined || high === undefined ? null : { low, high };
}
