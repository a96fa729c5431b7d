import clsx from "clsx";
import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import type { RateTable } from "#components/charts/chart-data.ts";
import { LineChart } from "#components/charts/line-chart.tsx";
import { RatesChart } from "#components/charts/rates-chart.tsx";
import { MAX_SERIES } from "#components/charts/series-marker.tsx";
import { useParam } from "#components/providers/navigation.tsx";
import { CONTROL_CLASS } from "#components/ui/field.tsx";
import { facetTitle } from "#lib/query/traces/filter.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import type { RunLooks } from "../run-looks.ts";
import { areNumbers, sliceKeys, sliceTable } from "../run-rates.ts";

const MIN_COLUMN_WIDTH = 56;

function suitsLines({ columns, series }: RateTable, width: number): boolean {
  const needed = columns.length * MIN_COLUMN_WIDTH;
  return areNumbers(columns) && series.length <= MAX_SERIES && needed <= width;
}

function SliceChart({ table, width }: { table: RateTable; width: number }) {
  if (suitsLines(table, width)) return <LineChart panels={[table]} width={width} />;
  return <RatesChart table={table} width={width} />;
}

interface SliceCardProps {
  runs: Run[];
  subject: string;
  looks: RunLooks;
}

/** Accuracy for each value of one of the dataset's columns. Absent if it has none to split by. */
export function SliceCard({ runs, subject, looks }: SliceCardProps) {
  const [chosen, choose] = useParam("slice");
  const keys = sliceKeys(runs);
  const key = keys.find((candidate) => candidate === chosen) ?? keys[0];
  if (key === undefined) return null;

  const table = sliceTable(runs, key, looks.of);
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
    <ChartCard
      title="Accuracy by slice"
      subject={subject}
      caption="A slice is the questions that share a value in one of the dataset's columns. With 95% intervals clustered by story."
      controls={picker}
      figures={tableRows(table, "run", key)}
      draw={(width) => <SliceChart table={table} width={width} />}
    >
      {leftOut > 0 && (
        <p className="px-4 pt-2 text-muted text-xs">
          Not shown: {countOf(leftOut, "run")} that this column does not split.
        </p>
      )}
    </ChartCard>
  );
}
