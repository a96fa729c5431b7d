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
    <th scope="col" aria-sort={isSorted ? direction : undefined} className="px-3 font-normal">
      <button
        type="button"
        onClick={() => onSort({ key: column, descending: isSorted ? !order.descending : isFigure })}
        className={clsx(
          "flex h-10 items-center gap-1 whitespace-nowrap hover:text-ink",
          isFigure && "ml-auto flex-row-reverse",
          isSorted && "font-medium text-ink",
        )}
      >
        {title}
        <Arrow aria-hidden size={12} className={clsx(!isSorted && "invisible")} />
      </button>
    </th>
  );
}

function RunRow({ run, onDetails }: { run: Run; onDetails: (id: string) => void }) {
  const { traces, accuracy, medianWords } = run.summary;
  return (
    <tr className="border-t text-right tabular-nums *:px-3 *:py-1 hover:bg-sunken/60">
      <th scope="row" className="min-w-44 text-left font-semibold normal-nums">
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
      <td>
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
      <td className="w-0">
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
          <tr className="text-[13px] text-muted">
            <SortHeading column="name" title="Run" {...sorting} />
            <SortHeading column="traces" title="Traces" {...sorting} />
            <SortHeading column="accuracy" title="Accuracy" {...sorting} />
            <th scope="col" className="w-[34%] px-3 font-normal">
              <OutcomeLegend runs={runs} />
            </th>
            <SortHeading column="words" title="Median words" {...sorting} />
            <SortHeading column="labelled" title="Labelled" {...sorting} />
            <th scope="col">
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
