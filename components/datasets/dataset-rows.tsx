import { useInfiniteQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useEffect, useRef } from "react";
import { useNavigation } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { filterFromParams, filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";
import { countOf } from "#lib/text/wording.ts";
import { DatasetRow, LINK_ROOM, ROW_GRID } from "./dataset-row.tsx";
import { RowFilters } from "./row-filters.tsx";

interface DatasetRowsProps {
  workbench: Workbench;
  dataset: DatasetDetail;
}

function RowList({ workbench, dataset, filter }: DatasetRowsProps & { filter: TraceFilter }) {
  const query = useInfiniteQuery({
    queryKey: ["dataset-rows", dataset.id, filter, dataset.audit === null],
    queryFn: ({ pageParam }) => workbench.listDatasetRows(dataset.id, filter, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });
  if (!query.data) return <PendingState what="questions" queries={[query]} />;

  const rows = query.data.pages.flatMap((page) => page.items);
  if (rows.length === 0 && !query.hasNextPage) {
    return <EmptyState title="No question fits">Set a filter back to Any.</EmptyState>;
  }
  return (
    <>
      <p aria-hidden className={clsx(ROW_GRID, LINK_ROOM, "pb-2 text-muted text-xs max-sm:hidden")}>
        <span className="pl-5">Question and story</span>
        <span>Published answer</span>
        <span>Derived answer</span>
      </p>
      <ol aria-label="Questions">
        {[...rows.entries()].map(([index, row]) => (
          <DatasetRow key={index} row={row} datasetId={dataset.id} />
        ))}
      </ol>
      {query.isError && <Problem>{query.error.message}</Problem>}
      <div className="flex items-center justify-between border-t px-4 py-3 text-muted">
        <p role="status">
          {query.hasNextPage && "The first "}
          {countOf(rows.length, "question")}
        </p>
        {query.hasNextPage && (
          <Button disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show more
          </Button>
        )}
      </div>
    </>
  );
}

export function DatasetRows({ workbench, dataset }: DatasetRowsProps) {
  const filter = filterFromParams(useNavigation().params);
  const spelling = filterToParams(filter).toString();

  // The audits above set the filter, and their questions would otherwise change out of sight.
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (spelling !== "") list.current?.scrollIntoView();
  }, [spelling]);

  return (
    <div ref={list} className="grid min-h-[calc(100dvh-5rem)] scroll-mt-4 grid-cols-1">
      <Card title="Questions" aside={`${countOf(dataset.items, "question")} in all`}>
        <RowFilters dataset={dataset} facets={filter.facets} />
        <div>
          <RowList key={spelling} workbench={workbench} dataset={dataset} filter={filter} />
        </div>
      </Card>
    </div>
  );
}
