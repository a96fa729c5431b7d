import type { Rate } from "#lib/schema/rate.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { ACCURACY, type Measure } from "./chart-data.ts";

/** Only all is 100 and only none is 0, so that rounding never hides an exception. */
export function wholePercent(share: number): number {
  if (share <= 0 || share >= 1) return Math.round(share * 100);
  return Math.min(99, Math.max(1, Math.round(share * 100)));
}

export function formatPercent(share: number): string {
  return `${wholePercent(share)}%`;
}

/** A percentage to one decimal, without its sign. As above, only all is 100 and only none is 0. */
export function formatTenths(share: number): string {
  const tenths = Math.round(share * 1000);
  const isWhole = share <= 0 || share >= 1;
  return String((isWhole ? tenths : Math.min(999, Math.max(1, tenths))) / 10);
}

/** Both ends, since the interval is lopsided near 0 and 100. */
export function formatInterval({ interval }: Rate): string {
  if (!interval) return "no interval";
  return `${Math.round(interval.low * 100)}–${Math.round(interval.high * 100)}`;
}

function describeEvidence(rate: Rate, measure: Measure): string {
  const count = `${formatCount(rate.hits)} of ${formatCount(rate.n)} ${measure.hits}`;
  const stories = countOf(rate.stories, "story", "stories");
  const interval = rate.interval
    ? `95% interval: ${formatInterval(rate)}%.`
    : "An interval needs two stories.";
  return `${count}, on ${stories}. ${interval}`;
}

export function describeRate(rate: Rate, measure: Measure = ACCURACY): string {
  if (rate.value === null) return `No figure: ${measure.absent}.`;
  return `${formatPercent(rate.value)}: ${describeEvidence(rate, measure)}`;
}

/** The n of a column of rates: one number, or their range. */
export function describeSizes(rates: Rate[]): string {
  const sizes = rates.map((rate) => rate.n).filter((n) => n > 0);
  if (sizes.length === 0) return "n = 0";
  const ends = new Set([Math.min(...sizes), Math.max(...sizes)]);
  return `n = ${[...ends].map(formatCount).join("–")}`;
}
