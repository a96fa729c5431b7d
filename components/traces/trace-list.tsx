import { useInfiniteQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { traceHref } from "#components/trace/trace-address.ts";
import { Button } from "#components/ui/button.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import { targetIsIn, useKeys } from "#components/ui/use-keys.ts";
import { traceListQuery } from "#lib/client/trace-queries.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { parseSearch } from "#lib/query/traces/search.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { Page } from "#lib/schema/page.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";
import { type ListPlace, recallPlace, rememberPlace } from "./list-place.ts";
import { TraceRow } from "./trace-row.tsx";

const ROW_HEIGHT = 88;
/** The server cannot measure the window. */
const FIRST_VIEW = { width: 0, height: 8 * ROW_HEIGHT };
/** The next page is fetched when the reader is this many rows from the end. */
const LOOKAHEAD_ROWS = 30;
/** To come back to a place, pages are fetched one by one; further than this is not worth the wait. */
const MOST_ROWS_TO_CATCH_UP = 2000;

function indexOfPlace(entries: TraceEntry[], place: ListPlace | undefined): number | null {
  if (!place) return null;
  const found = entries.findIndex(({ id }) => id === place.id);
  if (found !== -1) return found;
  return place.index < entries.length ? place.index : null;
}

interface TraceListProps {
  filter: TraceFilter;
  /** Shown until the list has been fetched. */
  first?: Page<TraceEntry>;
  whenEmpty: ReactNode;
}

/** Holds the place in one filter, so it is mounted anew for each. */
export function TraceList({ filter, first, whenEmpty }: TraceListProps) {
  const { navigate } = useNavigation();
  const list = useInfiniteQuery({
    ...traceListQuery(useSource(), filter),
    placeholderData: first && { pages: [first], pageParams: [undefined] },
  });
  const entries = useMemo(() => list.data?.pages.flatMap(({ items }) => items) ?? [], [list.data]);
  const terms = useMemo(() => parseSearch(filter.q), [filter.q]);
  const [place, setPlace] = useState(() => recallPlace(filter));
  const active = indexOfPlace(entries, place);

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: place?.scrollTop ?? 0,
    initialRect: FIRST_VIEW,
    overscan: 8,
    useFlushSync: false,
  });
  const inView = virtualizer.getVirtualItems();

  const lastInView = inView.at(-1)?.index ?? 0;
  const isCatchingUp = place && place.index < entries.length + MOST_ROWS_TO_CATCH_UP;
  const wanted = Math.max(lastInView, isCatchingUp ? place.index : 0) + LOOKAHEAD_ROWS;
  const { hasNextPage, isFetching, isError, fetchNextPage } = list;
  useEffect(() => {
    if (wanted > entries.length && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [wanted, entries.length, hasNextPage, isFetching, isError, fetchNextPage]);

  useEffect(() => {
    if (active !== null) virtualizer.scrollToIndex(active);
  }, [active, virtualizer]);

  function choose(index: number): void {
    const entry = entries[index];
    if (!entry) return;
    setPlace({ id: entry.id, index });
    rememberPlace(filter, { id: entry.id, index, scrollTop: scroller.current?.scrollTop });
  }

  function move(by: number): void {
    choose(active === null ? (virtualizer.range?.startIndex ?? 0) : active + by);
    // Enter now belongs to the chosen row, not to whatever was clicked last.
    scroller.current?.focus({ preventScroll: true });
  }

  function open(event: KeyboardEvent): boolean {
    const index = active ?? virtualizer.range?.startIndex ?? 0;
    const entry = entries[index];
    if (!entry || targetIsIn(event, "a, button, summary, input")) return false;
    choose(index);
    navigate(traceHref(entry.id, filter));
    return true;
  }

  useKeys({ j: () => move(1), k: () => move(-1), Enter: open });

  if (list.isPending) return <LoadingState what="traces" />;
  if (!list.data) return <ErrorState error={list.error} onRetry={list.refetch} />;
  if (entries.length === 0) return whenEmpty;

  return (
    <div
      ref={scroller}
      tabIndex={-1}
      className="relative min-h-0 flex-1 overflow-y-auto outline-none [overflow-anchor:none]"
    >
      <ol
        aria-label="Traces"
        style={{ height: virtualizer.getTotalSize(), paddingTop: inView[0]?.start }}
      >
        {inView.map(({ index }) => {
          const entry = entries[index] as TraceEntry;
          return (
            <li
              key={entry.id}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={hasNextPage ? -1 : entries.length}
            >
              <TraceRow
                entry={entry}
                terms={terms}
                isActive={index === active}
                href={traceHref(entry.id, filter)}
                onClick={() => choose(index)}
              />
            </li>
          );
        })}
      </ol>
      {list.isFetchNextPageError && (
        <p role="alert" className="flex items-center justify-center gap-3 p-4 text-muted">
          {toFailure(list.error).message}
          <Button onClick={() => fetchNextPage()}>Try again</Button>
        </p>
      )}
      {list.isFetchingNextPage && <p className="p-4 text-center text-muted">Loading more…</p>}
    </div>
  );
}
