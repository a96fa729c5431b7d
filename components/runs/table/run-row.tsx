import clsx from "clsx";
import { type Bar, BarSegments } from "#components/charts/stacked-bars.tsx";
import { useWidth } from "#components/charts/use-width.ts";
import { ArchivedTag } from "#components/manage/show-archived.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "../addresses.ts";
import type { Column, Columns } from "./run-columns.tsx";

function FigureCell({ column, run }: { column: Column; run: Run }) {
  return (
    <td
      className={clsx(
        "max-xl:text-left xl:px-2.5 xl:py-1.5 xl:align-top",
        column.startsGroup && "xl:border-l",
      )}
    >
      <span aria-hidden className="block text-[11px] text-muted leading-3.5 xl:hidden">
        {column.fullTitle ?? column.title}
      </span>
      {column.cell(run)}
    </td>
  );
}

function BarCell({ bar }: { bar: Bar }) {
  const [measure, width] = useWidth();
  return (
    <td className="col-span-full xl:border-l xl:px-3">
      <div ref={measure} className="relative h-5">
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: each part is a link with a name */}
        <svg className="absolute size-full overflow-visible">
          {width > 0 && <BarSegments bar={bar} width={width} />}
        </svg>
      </div>
    </td>
  );
}

interface RunRowProps {
  run: Run;
  columns: Columns;
  bar: Bar;
  isTicked: boolean;
  onTick: () => void;
  onDetails: () => void;
}

/** On a narrow screen a row is a small grid, and each figure carries its own heading. */
export function RunRow({ run, columns, bar, isTicked, onTick, onDetails }: RunRowProps) {
  const cellsOf = (list: Column[]) =>
    list.map((column) => <FigureCell key={column.key} column={column} run={run} />);
  return (
    <tr
      className={clsx(
        "grid-cols-4 items-start gap-x-1 gap-y-2 border-t text-right tabular-nums xl:h-11",
        "max-xl:grid max-xl:px-3 max-xl:py-3",
        isTicked ? "bg-accent-soft" : "hover:bg-sunken/60",
      )}
    >
      <th scope="row" className="col-span-full text-left font-semibold normal-nums xl:pr-2 xl:pl-4">
        <span className="flex items-center gap-3">
          <input
            type="checkbox"
            aria-label={`Choose ${run.name}`}
            checked={isTicked}
            onChange={onTick}
            className="size-4 shrink-0 accent-accent"
          />
          <Link href={tracesOfRun(run.id)} className="wrap-anywhere py-1 leading-4 hover:underline">
            {run.name}
          </Link>
          {run.job && <span className="font-normal text-warn text-xs">unfinished</span>}
          {run.archived && <ArchivedTag />}
        </span>
      </th>
      {cellsOf(columns.before)}
      <BarCell bar={bar} />
      {cellsOf(columns.after)}
      <td className="col-start-4 xl:pr-1">
        <Button tone="quiet" aria-label={`Details of ${run.name}`} onClick={onDetails}>
          Details
        </Button>
      </td>
    </tr>
  );
}
