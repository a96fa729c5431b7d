import type { Rate } from "#lib/schema/rate.ts";

/** The words for one kind of rate. */
export interface Measure {
  /** What the hits are: "3 of 4 right". */
  hits: string;
  /** Stands in for a rate of nothing, which is never shown as 0%. */
  absent: string;
}

export const ACCURACY: Measure = { hits: "right", absent: "not graded" };

/** A rate as a chart draws it, with the address of the traces behind it. */
export interface RatePoint {
  /** Names the rate in full, for its tooltip and for screen readers. */
  title: string;
  rate: Rate;
  measure: Measure;
  href: string;
}

export interface RateRow extends RatePoint {
  id: string;
  label: string;
}

/** A number picks a colour and a shape. A reference is what the others are held against. */
export type Look = number | "plain" | "reference";

export interface Named {
  id: string;
  label: string;
  look: Look;
}

export interface RateSeries extends Named {
  points: (RatePoint | null)[];
}

/** Series by columns. A series has `null` where it has no traces. */
export interface RateTable {
  valueTitle: string;
  axisTitle: string;
  columns: string[];
  /** Where the columns lie along the axis. Without it they are evenly spaced. */
  positions?: number[];
  series: RateSeries[];
}

export const PERCENT_TICKS = [0, 0.25, 0.5, 0.75, 1];

export function ratesInColumn(table: RateTable, column: number): Rate[] {
  return table.series.flatMap((series) => series.points[column]?.rate ?? []);
}

/** The columns as series, and the series as columns. */
export function transposed(table: RateTable, axisTitle: string): RateTable {
  return {
    valueTitle: table.valueTitle,
    axisTitle,
    columns: table.series.map(({ label }) => label),
    series: table.columns.map((label, column) => ({
      id: label,
      label,
      look: "plain",
      points: table.series.map(({ points }) => points[column] ?? null),
    })),
  };
}
