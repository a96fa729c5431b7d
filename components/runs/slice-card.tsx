import clsx from "clsx";
import type { RateRow, RateTable } from "#components/charts/chart-data.ts";
import { IntervalPlot } from "#components/charts/interval-plot.tsx";
import { LineChart } from "#components/charts/line-chart.tsx";
import { RateGrid } from "#components/charts/rate-grid.tsx";
import { MAX_SERIES } from "#components/charts/series-marker.tsx";
import { useSize } from "#components/charts/use-size.ts";
import { useParam } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { countOf } from "#components/ui/format.ts";
import { facetTitle } from "#lib/query/filter.ts";
import type { Run } from "#lib/schema/run.ts";
import { areNumbers, sliceKeys, sliceTable } from "./run-rates.ts";

const MIN_COLUMN_WIDTH = 56;
const LINE_LABELS_WIDTH = 200;

function suitsLines({ columns, series }: RateTable, width: number): boolean {
  const needed = columns.length * MIN_COLUMN_WIDTH + (series.length > 1 ? LINE_LABELS_WIDTH : 0);
  return areNumbers(columns) && series.length <= MAX_SERIES && needed <= width;
}

function rowsOfOneRun({ columns, series }: RateTable): RateRow[] {
  return columns.flatMap((column, index) => {
    const point = series[0]?.points[index];
    return point ? { ...point, id: column, label: column } : [];
  });
}

function SliceChart({ table, width }: { table: RateTable; width: number }) {
  if (suitsLines(table, width)) return <LineChart table={table} />;
  if (table.series.length === 1) return <IntervalPlot rows={rowsOfOneRun(table)} />;
  return <RateGrid table={table} />;
}

/** Accuracy for each value of one of the dataset's columns. Absent if it has none to split by. */
export function SliceCard({ runs }: { runs: Run[] }) {
  const [chosen, choose] = useParam("slice");
  const [measure, size] = useSize();
  const keys = sliceKeys(runs);
  const key = keys.find((candidate) => candidate === chosen) ?? keys[0];
  if (key === undefined) return null;

  const table = sliceTable(runs, key);
  const leftOut = runs.length - table.series.length;
  const picker = (
    <label className="flex items-center gap-2">
      Split by
      <select
        value={key}
        onChange={(event) => choose(event.target.value)}
        className={clsx(CONTROL_CLASS, "h-7 max-w-48")}
      >
        {keys.map((option) => (
          <option key={option} value={option}>
            {facetTitle(option)}
          </option>
        ))}
      </select>
    </label>
  );

  return (
    <Card title="Accuracy by slice" aside={picker}>
      <div ref={measure} className="flex grow flex-col">
        {size && <SliceChart table={table} width={size.width} />}
      </div>
      {leftOut > 0 && (
        <p className="px-4 pb-3 text-muted text-xs">
          Not shown: {countOf(leftOut, "run")} that this column does not split.
        </p>
      )}
    </Card>
  );
}
