import type { Difference } from "#lib/schema/rate.ts";
import { countOf } from "#lib/text/wording.ts";
import type { IntervalAxis } from "./interval-plot.tsx";
import { formatTenths, wholePercent } from "./rate-text.ts";

/** How far the axis may reach on either side of no difference. */
const REACHES = [0.1, 0.2, 0.4, 0.6, 0.8];

function formatPoints(share: number): string {
  if (share === 0) return "0";
  return `${share > 0 ? "+" : "−"}${wholePercent(Math.abs(share))}`;
}

/** To a tenth, as the two shares are: in whole points, 49% → 48% can be a difference of −2. */
export function formatChange(share: number): string {
  if (share === 0) return "0";
  return `${share > 0 ? "+" : "−"}${formatTenths(Math.abs(share))}`;
}

export function formatRange({ interval }: Difference): string {
  if (!interval) return "no interval";
  return `${formatPoints(interval.low)} to ${formatPoints(interval.high)}`;
}

export function formatShares({ base, other }: Difference): string {
  return base === null || other === null ? "—" : `${formatTenths(base)}% → ${formatTenths(other)}%`;
}

export function describeDifference(difference: Difference): string {
  const { value, n, stories } = difference;
  if (value === null) return "No question counts in both runs.";
  const evidence = `${countOf(n, "question")} on ${countOf(stories, "story", "stories")}`;
  const change = `${formatChange(value)} points, ${formatShares(difference)}`;
  return `${change}, over ${evidence}. 95% interval: ${formatRange(difference)}.`;
}

/** One axis for several charts, so that their lengths can be compared. */
export function differenceAxis(differences: Difference[]): IntervalAxis {
  const ends = differences.flatMap(({ value, interval }) => [value, interval?.low, interval?.high]);
  const furthest = Math.max(...ends.map((end) => Math.abs(end ?? 0)));
  const reach = REACHES.find((candidate) => candidate >= furthest) ?? 1;
  const ticks = [-1, -0.5, 0, 0.5, 1].map((step) => step * reach);
  return { ticks, format: formatPoints, baseline: 0 };
}
