import type { RateTable } from "./chart-data.ts";
import { RatePlot } from "./interval-plot.tsx";
import { RateGrid } from "./rate-grid.tsx";

/** One series is a plot with a row for each column, and several are a grid. */
export function RatesChart({ table, width }: { table: RateTable; width: number }) {
  const [only, ...others] = table.series;
  if (!only || others.length > 0) return <RateGrid table={table} width={width} />;
  const rows = table.columns.flatMap((label, index) => {
    const point = only.points[index];
    return point ? { ...point, id: label, label } : [];
  });
  return <RatePlot label={table.axisTitle} rows={rows} width={width} />;
}
