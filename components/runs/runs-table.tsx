import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { RateFigure, RateLink } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import { formatCount } from "#components/ui/format.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { LabelValue } from "#lib/schema/label.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "./addresses.ts";
import { OutcomeBar, OutcomeLegend } from "./outcome-bar.tsx";
import type { RunOrder, SortKey } from "./run-order.ts";
import { accuracyOf } from "./run-rates.ts";

/** On a phone a row takes three lines: the name, the figures, the bar. */
const ROW = "grid-cols-[1fr_2fr_2fr_1.5fr] items-center gap-y-1 *:px-3 max-md:grid max-md:*:px-1.5";
const BAR_CELL = "max-md:order-1 max-md:col-span-full";

interface Sorting {
  order: RunOrder;
  onSort: (order: RunOrder) => void;
}

interface HeadingProps extends Sorting {
  column: SortKey;
  title: string;
}

function SortHeading({ column, title, order, onSort }: HeadingProps) {
  const isSorted = order.key === column;
  const isFigure = column !== "name";
  const direction = order.descending ? "descending" : "ascending";
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      aria-sort={isSorted ? direction : undefined}
      className={clsx("font-normal", !isFigure && "col-span-full")}
    >
      <button
        type="button"
        onClick={() => onSort({ key: column, descending: isSorted ? !order.descending : isFigure })}
        className={clsx(
          "flex h-7 md:h-10 items-center gap-1 whitespace-nowrap hover:text-ink",
          isFigure && "ml-auto flex-row-reverse",
          isSorted && "font-medium text-ink",
        )}
      >
        {title}
        <Arrow aria-hidden size={12} className={clsx(!isSorted && "max-md:hidden md:invisible")} />
      </button>
    </th>
  );
}

function RunRow({ run, onDetails }: { run: Run; onDetails: (id: string) => void }) {
  const { traces, accuracy, medianWords } = run.summary;
  return (
    <tr
      className={clsx(
        ROW,
        "border-t text-right tabular-nums hover:bg-sunken/60 max-md:pt-1 max-md:pb-3 md:*:py-1",
      )}
    >
      <th scope="row" className="col-span-3 min-w-44 text-left font-semibold normal-nums">
        <Link href={tracesOfRun(run.id)} className="wrap-anywhere hover:underline">
          {run.name}
        </Link>
        {run.job && <span className="ml-2 font-normal text-warn text-xs">unfinished</span>}
      </th>
      <td>{formatCount(traces)}</td>
      <td>
        <RateLink point={accuracyOf(run)} className="hover:underline">
          <RateFigure rate={accuracy} />
        </RateLink>
      </td>
      <td className={BAR_CELL}>
        <OutcomeBar run={run} />
      </td>
      <td>{medianWords === null ? "—" : formatCount(medianWords)}</td>
      <td>
        {run.labelled > 0 ? (
          <Link href={tracesOfRun(run.id, { label: LabelValue.options })} className={LINK_CLASS}>
            {formatCount(run.labelled)}
          </Link>
        ) : (
          <span className="text-muted">0</span>
        )}
      </td>
      <td className="col-start-4 row-start-1 justify-end max-md:flex">
        <Button
          tone="quiet"
          aria-label={`Details of ${run.name}`}
          onClick={() => onDetails(run.id)}
        >
          Details
        </Button>
      </td>
    </tr>
  );
}

interface RunsTableProps extends Sorting {
  runs: Run[];
  onDetails: (id: string) => void;
}

export function RunsTable({ runs, onDetails, ...sorting }: RunsTableProps) {
  return (
    <div className="relative overflow-x-auto rounded-xl border bg-card px-1">
      <table aria-label="Runs" className="w-full">
        <thead>
          <tr className={clsx(ROW, "text-muted text-xs max-md:py-2 md:text-[13px]")}>
            <SortHeading column="name" title="Run" {...sorting} />
            <SortHeading column="traces" title="Traces" {...sorting} />
            <SortHeading column="accuracy" title="Accuracy" {...sorting} />
            <th scope="col" className={clsx(BAR_CELL, "font-normal md:w-[34%]")}>
              <OutcomeLegend runs={runs} />
            </th>
            <SortHeading column="words" title="Median words" {...sorting} />
            <SortHeading column="labelled" title="Labelled" {...sorting} />
            <th scope="col" className="max-md:sr-only md:w-0">
              <span className="sr-only">Details</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} run={run} onDetails={onDetails} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
