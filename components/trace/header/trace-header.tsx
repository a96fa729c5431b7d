import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { filterKey } from "#lib/client/trace-queries.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { TraceContext, TraceRecord } from "#lib/schema/trace.ts";
import { formatCount } from "#lib/text/wording.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import { NO_COLOURS, type Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { listHref } from "../trace-address.ts";
import type { TraceWalk } from "../use-trace-walk.ts";
import { AnswerLine } from "./answer-line.tsx";
import { VerdictLine } from "./verdict-line.tsx";

function describePosition({ position, total }: TraceContext): string {
  if (position === null) return `Outside this filter of ${formatCount(total)}`;
  return `${formatCount(position)} of ${formatCount(total)}`;
}

interface TraceHeaderProps {
  trace: TraceRecord;
  filter: TraceFilter;
  palette: Palette;
  walk: TraceWalk;
  showsChecks: boolean;
  onStep: (index: number) => void;
  /** Goes at the end of the first line. */
  children: ReactNode;
}

export function TraceHeader({
  trace,
  filter,
  palette,
  walk,
  showsChecks,
  onStep,
  children,
}: TraceHeaderProps) {
  const crumb = "py-0.5 hover:text-ink hover:underline";
  const separator = <ChevronRight aria-hidden className="size-3 shrink-0" />;

  const title = itemTitle(trace);
  // FANToM quotes a long fact on a line before the question.
  const lead = /^(?:Information|Target|Question): .*\n(?=.)/.exec(title)?.[0] ?? "";

  return (
    <header className="flex shrink-0 flex-col">
      <div className="flex flex-wrap items-center justify-between gap-x-4">
        <nav
          aria-label="Breadcrumb"
          className="flex min-w-0 items-center gap-1 text-[0.8125rem] text-muted"
        >
          <Link href={listHref(filter)} className={`${crumb} shrink-0`}>
            {filterKey(filter) === "" ? "All traces" : "Filtered traces"}
          </Link>
          {separator}
          <Link
            href={listHref({ q: "", facets: { run: [trace.run.id] } })}
            className={`${crumb} truncate`}
          >
            {trace.run.name}
          </Link>
          {walk.context && separator}
          <span aria-live="polite" className="shrink-0 tabular-nums">
            {walk.context && describePosition(walk.context)}
          </span>
        </nav>
        <div className="-mx-2 flex flex-wrap items-center">{children}</div>
      </div>
      <div className="flex flex-wrap items-end gap-x-7 gap-y-1.5">
        {lead && (
          <p className="w-full font-serif text-muted">
            <Passage text={lead} palette={NO_COLOURS} length={300} />
          </p>
        )}
        <h1 className="max-h-32 min-w-0 overflow-y-auto font-semibold font-serif text-[1.375rem] leading-tight pb-px xl:max-w-[38%]">
          <Passage text={title.slice(lead.length)} palette={palette} length={400} />
        </h1>
        <div className="max-h-32 overflow-y-auto">
          <AnswerLine record={trace} />
        </div>
        {showsChecks && <VerdictLine record={trace} onStep={onStep} />}
      </div>
    </header>
  );
}
