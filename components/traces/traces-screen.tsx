"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ListFilter } from "lucide-react";
import { useMemo, useState } from "react";
import { ChecksToggle } from "#components/labels/checks-toggle.tsx";
import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { NewStudyLink } from "#components/studies/new-study-link.tsx";
import { listHref } from "#components/trace/trace-address.ts";
import { CheckerNoticeOfIds } from "#components/training/checker-notice.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { EmptyState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import { facetsQuery, filterKey } from "#lib/client/trace-queries.ts";
import {
  filterFromParams,
  filterToParams,
  NO_FILTER,
  type TraceFilter,
} from "#lib/query/traces/filter.ts";
import type { Page } from "#lib/schema/page.ts";
import type { Facet, TraceEntry } from "#lib/schema/trace.ts";
import { countOf } from "#lib/text/wording.ts";
import { FacetList } from "./facet-list.tsx";
import { FilterChips } from "./filter-chips.tsx";
import { SearchBox } from "./search-box.tsx";
import { TraceList } from "./trace-list.tsx";

function listedRuns(facets: Facet[]): string[] {
  const runs = facets.find(({ key }) => key === "run")?.values ?? [];
  return runs.filter(({ count }) => count > 0).map(({ value }) => value);
}

function NothingListed({ filter, onClear }: { filter: TraceFilter; onClear: () => void }) {
  if (filterKey(filter) !== "") {
    return (
      <EmptyState title="No trace matches">
        <p>Try fewer words, or remove a filter.</p>
        <Button onClick={onClear}>Show all traces</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No traces yet">
      <p>A trace is one output of a model. Import a file of them, or run a model on a dataset.</p>
      <Link href="/runs" className={buttonClass("primary")}>
        Go to Runs
      </Link>
    </EmptyState>
  );
}

interface TracesScreenProps {
  /** Rows that came with the page, and the filter that they are of. */
  first?: { query: string; page: Page<TraceEntry> };
}

export function TracesScreen({ first }: TracesScreenProps) {
  const { params } = useNavigation();
  const [address, setAddress] = useEagerAddress(listHref(filterFromParams(params)));
  const filter = useMemo(() => filterFromParams(splitAddress(address).params), [address]);
  const setFilter = (next: TraceFilter) => setAddress(listHref(next));

  const counts = useQuery({
    ...facetsQuery(useSource(), filter),
    placeholderData: keepPreviousData,
  });
  const facets = counts.data?.facets ?? [];
  const total = counts.data?.total;
  const totalInWords = total === undefined ? "" : countOf(total, "trace");
  const [showsSheet, setShowsSheet] = useState(false);

  const facetList = counts.isLoadingError ? (
    <Button onClick={() => counts.refetch()}>Load the filters again</Button>
  ) : (
    <FacetList facets={facets} filter={filter} onChange={setFilter} />
  );

  return (
    <>
      <div className="flex min-h-0 flex-1 gap-5 px-3 pt-3 pb-3 sm:px-6 sm:pt-5 sm:pb-4">
        <div className="flex w-72 shrink-0 flex-col gap-3 max-lg:contents">
          <h1 className="font-semibold font-serif text-2xl leading-9 max-lg:sr-only">Traces</h1>
          <aside aria-label="Filters" className="-ml-1 min-h-0 overflow-y-auto pr-1 max-lg:hidden">
            {facetList}
          </aside>
        </div>
        <div className="flex min-w-0 flex-1 flex-col gap-3">
          <div className="flex gap-2">
            <SearchBox q={filter.q} onSearch={(q) => setFilter({ ...filter, q })} />
            <Button className="min-h-9 lg:hidden" onClick={() => setShowsSheet(true)}>
              <ListFilter aria-hidden className="size-4" />
              Filters
            </Button>
            {Boolean(total) && <NewStudyLink filter={filter} className="min-h-9" isCompact />}
          </div>
          <CheckerNoticeOfIds runIds={filter.facets.run ?? listedRuns(facets)} />
          <div className="flex min-h-0 flex-1 flex-col overflow-hidden rounded-xl border bg-card">
            <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2 md:flex-nowrap">
              <p role="status" className="shrink-0 font-semibold tabular-nums">
                {totalInWords}
              </p>
              <FilterChips filter={filter} facets={facets} onChange={setFilter} />
              <div className="ml-auto flex shrink-0 items-center gap-3">
                <ChecksToggle />
                <p className="pointer-coarse:hidden text-muted text-xs max-md:hidden">
                  <Kbd>j</Kbd> <Kbd>k</Kbd> move · <Kbd>Enter</Kbd> open
                </p>
              </div>
            </div>
            <TraceList
              key={filterKey(filter)}
              filter={filter}
              first={first?.query === filterToParams(filter).toString() ? first.page : undefined}
              whenEmpty={<NothingListed filter={filter} onClear={() => setFilter(NO_FILTER)} />}
            />
          </div>
        </div>
      </div>
      <UnsavedNotice />
      {showsSheet && (
        <Dialog
          title="Filters"
          description="Each number is how many traces a choice has."
          onClose={() => setShowsSheet(false)}
        >
          {facetList}
          <div className="sticky -bottom-3 -mb-2 border-t bg-card py-3">
            <Button tone="primary" className="w-full" onClick={() => setShowsSheet(false)}>
              Show {totalInWords}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
