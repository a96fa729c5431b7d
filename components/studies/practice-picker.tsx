import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import { traceListQuery, traceQuery } from "#lib/client/trace-queries.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { LabelValue } from "#lib/schema/label.ts";
import { VERDICT_TITLES } from "#lib/schema/record.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";

function WholeTrace({ id }: { id: string }) {
  const { data: trace, error, refetch } = useQuery(traceQuery(useSource(), id));
  if (!trace)
    return error ? (
      <ErrorState error={error} onRetry={refetch} />
    ) : (
      <LoadingState what="the trace" />
    );
  return (
    <div className="mt-2 grid gap-2 font-serif *:wrap-anywhere *:min-w-0 *:whitespace-pre-wrap *:rounded-lg *:bg-sunken *:p-3 sm:grid-cols-2">
      <p>{`${trace.story}\n\nTrue answer: ${trace.answer ?? trace.derivedAnswer ?? "unknown"}`}</p>
      <p>{trace.calls.map(({ output }) => output).join("\n\n")}</p>
    </div>
  );
}

/** A trace in two lines, which open to its story and output. */
export function TraceSummary({ trace }: { trace: TraceEntry }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="min-w-0 grow" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary className="cursor-pointer">
        <span className="wrap-anywhere font-medium">{trace.question}</span>
        <span className="block truncate text-muted text-xs">{trace.excerpt}</span>
      </summary>
      {isOpen && <WholeTrace id={trace.id} />}
    </details>
  );
}

interface PracticePickerProps {
  filter: TraceFilter;
  chosen: string[];
  onPick: (trace: TraceEntry) => void;
  onClose: () => void;
}

export function PracticePicker({ filter, chosen, onPick, onClose }: PracticePickerProps) {
  const [verdict, setVerdict] = useState("");
  const narrowed = { asks: ["belief"], ...filter.facets, ...(verdict && { verdict: [verdict] }) };
  const list = useInfiniteQuery(traceListQuery(useSource(), { ...filter, facets: narrowed }));
  const traces = list.data?.pages
    .flatMap(({ items }) => items)
    .filter(({ id }) => !chosen.includes(id));
  return (
    <Dialog
      wide
      title="Choose a practice item"
      description="Open a trace to read it. One of each label makes a good set."
      onClose={onClose}
    >
      <SelectField
        label="Checker's verdict"
        className="mb-3 sm:w-64"
        value={verdict}
        onChange={(event) => setVerdict(event.target.value)}
      >
        <option value="">Any</option>
        {LabelValue.options.map((value) => (
          <option key={value} value={value}>
            {VERDICT_TITLES[value]}
          </option>
        ))}
      </SelectField>
      {list.isLoadingError && <ErrorState error={list.error} onRetry={list.refetch} />}
      {list.isPending && <LoadingState what="traces" />}
      {traces?.length === 0 && (
        <p className="py-6 text-muted">No trace has that verdict. Choose another.</p>
      )}
      <ul className="max-h-[55dvh] divide-y overflow-y-auto">
        {traces?.map((trace) => (
          <li key={trace.id} className="flex gap-3 py-2 pr-1">
            <TraceSummary trace={trace} />
            <Button onClick={() => onPick(trace)}>Use</Button>
          </li>
        ))}
      </ul>
      {list.hasNextPage && (
        <Button tone="quiet" className="mt-2" onClick={() => list.fetchNextPage()}>
          Show more
        </Button>
      )}
    </Dialog>
  );
}
