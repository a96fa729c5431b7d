import { infiniteQueryOptions, type QueryClient, queryOptions } from "@tanstack/react-query";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { followJob } from "./follow-job.ts";
import type { DataSource, Workbench } from "./source.ts";

/** Long enough to label a batch and find the list as it was left. */
const LIST_KEPT_MS = 60 * 60 * 1000;

/** Whatever depends on which traces a filter lets through, and so on their labels. */
const FILTERED = "filtered-traces";

function traceKey(id: string): string[] {
  return ["trace", id];
}

/** Starts the key of whatever a ruling in the study changes. */
export function studyFiguresKey(study: string): string[] {
  return ["study-figures", study];
}

export function filterKey(filter: TraceFilter): string {
  const params = filterToParams(filter);
  params.sort();
  return params.toString();
}

export function traceQuery(source: DataSource, id: string) {
  return queryOptions({ queryKey: traceKey(id), queryFn: () => source.getTrace(id) });
}

export function contextQuery(source: DataSource, id: string, filter: TraceFilter) {
  return queryOptions({
    queryKey: [FILTERED, "context", id, filterKey(filter)],
    queryFn: () => source.getTraceContext(id, filter),
  });
}

export function facetsQuery(source: DataSource, filter: TraceFilter) {
  return queryOptions({
    queryKey: [FILTERED, "facets", filterKey(filter)],
    queryFn: () => source.getFacets(filter),
  });
}

export function traceListQuery(source: DataSource, filter: TraceFilter) {
  return infiniteQueryOptions({
    queryKey: [FILTERED, "list", filterKey(filter)],
    queryFn: ({ pageParam }) => source.listTraces(filter, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    gcTime: LIST_KEPT_MS,
  });
}

/** Puts an acknowledged revision into the cached trace, without fetching the output again. */
export async function noteStoredLabel(
  client: QueryClient,
  traceId: string,
  revision: LabelRevision,
): Promise<void> {
  const queryKey = traceKey(traceId);
  // A read that began before the write would bring the old label back.
  if (client.getQueryData(queryKey)) await client.cancelQueries({ queryKey });
  else void client.resetQueries({ queryKey });

  client.setQueryData<TraceRecord>(queryKey, (trace) => {
    if (!trace) return undefined;
    const known = trace.labels.find(
      ({ annotator, study, purpose }) =>
        annotator === revision.annotator &&
        study === revision.study &&
        purpose === revision.purpose,
    );
    // A slow reply can arrive after another tab has stored a later revision.
    if (known && known.createdAt > revision.createdAt) return trace;
    return { ...trace, labels: [...trace.labels.filter((other) => other !== known), revision] };
  });
  void client.invalidateQueries({ queryKey: [FILTERED] });
}

/** For when a trace's labels may have changed elsewhere. */
export function refreshLabels(client: QueryClient, traceId: string): void {
  void client.invalidateQueries({ queryKey: traceKey(traceId), refetchType: "all" });
  void client.invalidateQueries({ queryKey: [FILTERED] });
}

/** Resolves once the dataset and its runs have been checked again, and read again from the server. */
export async function storeConvention(
  workbench: Workbench,
  client: QueryClient,
  datasetId: string,
  convention: ConventionName | null,
  onProgress?: (progress: Progress | null) => void,
): Promise<void> {
  const started = await workbench.setConvention(datasetId, convention);
  const { status } = await followJob(workbench, started, ({ progress }) =>
    onProgress?.(progress),
  ).finally(() => client.invalidateQueries());
  if (status === "done") return;
  throw new TomscopeError(
    "cancelled",
    "The check was stopped before the end. Set the convention again.",
  );
}
