import clsx from "clsx";
import { useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";
import { OutcomeMark } from "./header/outcome-mark.tsx";
import { colourOf, type Palette } from "./palette.ts";
import { traceHref } from "./trace-address.ts";

/** About as many as fit in a row. */
const FEW = 3;

/** A filter on runs follows the reader to the other run, so that j and k go on from there. */
function hrefOf({ id, run }: TraceEntry, filter: TraceFilter): string {
  const runs = filter.facets.run;
  if (!runs || runs.includes(run.id)) return traceHref(id, filter);
  return traceHref(id, { ...filter, facets: { ...filter.facets, run: [run.id] } });
}

interface OtherRunsProps {
  entries: TraceEntry[];
  filter: TraceFilter;
  palette: Palette;
}

export function OtherRuns({ entries, filter, palette }: OtherRunsProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (entries.length === 0) return null;

  return (
    <nav
      aria-label="Same question in other runs"
      className="flex shrink-0 items-start gap-2 text-xs"
    >
      <span className="shrink-0 text-muted leading-7">Other runs</span>
      <ul
        className={clsx(
          "flex min-w-0 flex-1 gap-1.5 overflow-auto",
          showsAll
            ? "max-h-40 flex-wrap"
            : "mask-r-from-[calc(100%-1.5rem)] pr-6 [scrollbar-width:none]",
        )}
      >
        {entries.map((entry) => {
          const colour = colourOf(palette, entry.modelAnswer ?? "");
          return (
            <li key={entry.id} className="max-w-full shrink-0">
              <Link
                href={hrefOf(entry, filter)}
                title={entry.run.name}
                className="flex h-7 items-center gap-1.5 rounded-lg border bg-card px-2 -outline-offset-2 hover:border-line-strong hover:bg-sunken"
              >
                <span className="max-w-72 truncate">{entry.run.name}</span>
                <span
                  style={colour}
                  className={clsx("max-w-32 shrink-0 truncate", colour ? "mention" : "text-muted")}
                >
                  {entry.modelAnswer}
                </span>
                <OutcomeMark outcome={entry.outcome} compact={entry.modelAnswer !== null} />
              </Link>
            </li>
          );
        })}
      </ul>
      {entries.length > FEW && (
        <button
          type="button"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
          className="h-7 shrink-0 rounded-lg px-1.5 text-accent hover:bg-sunken"
        >
          {showsAll ? "Fewer" : `All ${entries.length}`}
        </button>
      )}
    </nav>
  );
}
