import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { Button } from "#components/ui/button.tsx";
import { countOf, formatCount } from "#components/ui/format.ts";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import type { Row } from "#lib/schema/row.ts";
import { bareQuestion } from "#lib/trace/item-keys.ts";

function columnsOf({ choices, sourceId, metadata }: Row): [string, string][] {
  const columns = { id: sourceId, choices: choices?.join(", "), ...metadata };
  return Object.entries(columns)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
}

function DatasetRow({ row, number }: { row: Row; number: number }) {
  return (
    <details className="group border-t open:bg-sunken/50">
      <summary className="flex list-none items-baseline gap-3 px-4 py-2 -outline-offset-2 hover:bg-sunken">
        <span className="min-w-6 shrink-0 text-muted text-xs tabular-nums">{number}</span>
        <span className="min-w-0 grow">
          <span className="wrap-anywhere font-serif text-base">{bareQuestion(row.question)}</span>
          <span className="block truncate text-muted text-xs group-open:hidden">{row.story}</span>
        </span>
        <span className="wrap-anywhere line-clamp-2 max-w-[35%] shrink-0 text-right max-sm:text-xs">
          {row.answer ?? <span className="text-muted">not given</span>}
        </span>
        <ChevronRight aria-hidden size={14} className="shrink-0 text-muted group-open:rotate-90" />
      </summary>
      <div className="wrap-anywhere grid gap-x-8 gap-y-3 px-4 pb-4 sm:pl-13 xl:grid-cols-[3fr_2fr]">
        <p className="whitespace-pre-wrap font-serif text-base">{row.story}</p>
        <dl className="grid grid-cols-[fit-content(40%)_1fr] content-start gap-x-4 gap-y-1 text-xs">
          {columnsOf(row).map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
    </details>
  );
}

export function DatasetRows({ workbench, dataset }: { workbench: Workbench; dataset: Dataset }) {
  const query = useInfiniteQuery({
    queryKey: ["dataset-rows", dataset.id],
    queryFn: ({ pageParam }) => workbench.listDatasetRows(dataset.id, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });
  if (!query.data) {
    if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
    return <LoadingState what="questions" />;
  }

  const rows = query.data.pages.flatMap((page) => page.items);
  return (
    <div>
      <p aria-hidden className="flex justify-between pr-10.5 pb-2 pl-13 text-muted text-xs">
        <span>Question and story</span>
        <span>True answer</span>
      </p>
      {rows.map((row, index) => (
        <DatasetRow key={index} row={row} number={index + 1} />
      ))}
      {query.isError && <Problem>{query.error.message}</Problem>}
      <div className="flex items-center justify-between border-t px-4 py-3 text-muted">
        {formatCount(rows.length)} of {countOf(dataset.items, "question")}
        {query.hasNextPage && (
          <Button disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show more
          </Button>
        )}
      </div>
    </div>
  );
}
