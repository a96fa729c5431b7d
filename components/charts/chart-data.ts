import type { Rate } from "#lib/schema/rate.ts";

/** A rate as a chart draws it, with the address of the traces behind it. */
export interface RatePoint {
  /** Names the rate in full, for its tooltip and for screen readers. */
  title: string;
  rate: Rate;
  href: string;
}

export interface RateRow extends RatePoint {
  id: string;
  label: string;
}

/** Series by columns. A series has `null` where it has no traces. */
export interface RateTable {
  axisTitle: string;
  columns: string[];
  series: RateSeries[];
}

export interface RateSeries {
  id: string;
  label: string;
  points: (RatePoint | null)[];
}

export const PERCENT_TICKS = [0, 0.25, 0.5, 0.75, 1];

export function ratesInColumn(table: RateTable, column: number): Rate[] {
  return table.series.flatMap((series) => series.points[column]?.rate ?? []);
}
