import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { ChartDownloads } from "#components/charts/chart-card.tsx";
import { type Bar, partsOf, StackedBars } from "#components/charts/stacked-bars.tsx";
import { sumBy } from "#lib/lists/sums.ts";
import type { Run } from "#lib/schema/run.ts";
import type { Scope } from "../check-rates.ts";
import { ContradictedNote } from "../contradicted-gold.tsx";
import { useTicked } from "../use-ticked.tsx";
import { outcomeBar, verdictBar } from "./run-bars.ts";
import { type Column, checkedColumns, PLAIN_COLUMNS } from "./run-columns.tsx";
import type { RunOrder } from "./run-order.ts";
import { RunRow } from "./run-row.tsx";

const HEADER_ROW = "flex-wrap items-center gap-x-4 *:font-normal max-xl:flex max-xl:px-3";

interface Sorting {
  order: RunOrder;
  onSort: (order: RunOrder) => void;
}

function SortHeading({ column, order, onSort }: Sorting & { column: Omit<Column, "cell"> }) {
  const { key, title, fullTitle = title } = column;
  const isSorted = order.key === key;
  const isFigure = key !== "name";
  const direction = order.descending ? "descending" : "ascending";
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      aria-sort={isSorted ? direction : undefined}
      className={clsx(
        isFigure ? "xl:w-0 xl:px-2.5" : "xl:min-w-64 xl:pl-11",
        column.startsGroup && "xl:border-l",
      )}
    >
      <button
        type="button"
        aria-label={fullTitle}
        onClick={() => onSort({ key, descending: isSorted ? !order.descending : isFigure })}
        className={clsx(
          "flex h-8 items-center gap-1 leading-3.5 hover:text-ink",
          isFigure && "ml-auto flex-row-reverse text-right",
          isSorted && "font-medium text-ink",
        )}
      >
        <span className="max-xl:hidden">{title}</span>
        <span className="xl:hidden">{fullTitle}</span>
        {isSorted && <Arrow aria-hidden size={12} className="shrink-0" />}
      </button>
    </th>
  );
}

function BarLegend({ bars }: { bars: Bar[] }) {
  return (
    <span className="flex flex-wrap gap-x-2.5 whitespace-nowrap py-1">
      {partsOf(bars).map(({ id, label, fill }) => (
        <span key={id} className="flex items-center gap-1">
          <span style={{ background: fill }} className="size-2.5 rounded-xs border border-ink/20" />
          {label}
        </span>
      ))}
    </span>
  );
}

interface BarsHeadingProps {
  title: string;
  caption: string;
  subject: string;
  bars: Bar[];
}

function BarsHeading({ bars, ...chart }: BarsHeadingProps) {
  const figures = bars.map(({ label, segments }) => ({
    run: label,
    n: sumBy(segments, ({ count }) => count),
    ...Object.fromEntries(segments.map(({ part, count }) => [part.id, count])),
  }));
  return (
    <span className="flex items-center justify-between gap-3">
      <span className="font-semibold text-ink">{chart.title}</span>
      <ChartDownloads
        {...chart}
        figures={figures}
        draw={(width) => <StackedBars label={chart.title} bars={bars} width={width} />}
      />
    </span>
  );
}

const VERDICTS = {
  title: "Checker's verdicts",
  caption: "Numbers of traces, on belief questions. These are suggestions, not people's labels.",
};
const OUTCOMES = { title: "Outcomes", caption: "Numbers of traces, on all questions." };

interface RunsTableProps extends Sorting {
  subject: string;
  runs: Run[];
  /** Where a shortcut fails, and the control that chooses it. `null` if nothing was judged. */
  hard: { scope: Scope; picker: ReactNode } | null;
  onDetails: (id: string) => void;
}

export function RunsTable({ subject, runs, hard, onDetails, ...sorting }: RunsTableProps) {
  const { ticked, toggle } = useTicked(runs);
  const columns = hard ? checkedColumns(hard.scope) : PLAIN_COLUMNS;
  const barOf = hard ? verdictBar : outcomeBar;
  const bars = runs.map(barOf);
  const headingsOf = (list: Column[]) =>
    list.map((column) => <SortHeading key={column.key} column={column} {...sorting} />);

  return (
    <div className="relative overflow-hidden rounded-xl border bg-card">
      {hard && <ContradictedNote runs={runs} scope={hard.scope} />}
      <table aria-label="Runs" className="w-full text-[13px]">
        <thead className="text-muted text-xs">
          <tr className={clsx(HEADER_ROW, "*:pt-2")}>
            <td className="max-xl:hidden xl:pl-4">Tick runs to compare them.</td>
            <th scope="colgroup" colSpan={2} className={clsx("max-xl:hidden", hard && "border-l")}>
              <span className="font-semibold text-ink">
                {hard ? "Belief questions" : "All questions"}
              </span>
            </th>
            {hard && (
              <th scope="colgroup" colSpan={2} className="xl:border-l xl:px-2.5">
                {hard.picker}
              </th>
            )}
            <th scope="col" className="grow xl:w-[25%] xl:border-l xl:px-3">
              <BarsHeading {...(hard ? VERDICTS : OUTCOMES)} subject={subject} bars={bars} />
            </th>
            <td colSpan={columns.after.length + 1} className="max-xl:hidden" />
          </tr>
          <tr className={clsx(HEADER_ROW, "max-xl:pb-2")}>
            <SortHeading column={{ key: "name", title: "Run" }} {...sorting} />
            {headingsOf(columns.before)}
            <td className="order-last max-xl:w-full xl:border-l xl:px-3">
              <BarLegend bars={bars} />
            </td>
            {headingsOf(columns.after)}
            <th scope="col" className="w-0">
              <span className="sr-only">Details</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <RunRow
              key={run.id}
              run={run}
              columns={columns}
              bar={barOf(run)}
              isTicked={ticked.includes(run)}
              onTick={() => toggle(run)}
              onDetails={() => onDetails(run.id)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
