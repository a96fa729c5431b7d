import { escapeFormula } from "#lib/formats/records/formula-escape.ts";
import type { Rate } from "#lib/schema/rate.ts";
import type { RateTable } from "./chart-data.ts";

/** A line of a chart's figures, by column. `null` is an empty cell, never 0. */
export type CsvRow = Record<string, string | number | null>;

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

function cellOf(value: CsvRow[string] | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${escapeFormula(value).replaceAll('"', '""')}"`;
}

export function toCsv(rows: CsvRow[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return BYTE_ORDER_MARK + lines.map((line) => `${line.map(cellOf).join(",")}\r\n`).join("");
}

export function rateCells({ value, interval, hits, n, stories }: Rate): CsvRow {
  return { value, low95: interval?.low ?? null, high95: interval?.high ?? null, hits, n, stories };
}

/** `seriesName` and `columnName` head the two columns that say which rate a line holds. */
export function tableRows(table: RateTable, seriesName: string, columnName: string): CsvRow[] {
  return table.series.flatMap(({ label, points }) =>
    points.flatMap((point, column): CsvRow[] => {
      if (!point) return [];
      const place = { [seriesName]: label, [columnName]: table.columns[column] ?? null };
      return [{ ...place, ...rateCells(point.rate) }];
    }),
  );
}
