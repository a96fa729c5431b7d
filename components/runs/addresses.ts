import { withParams } from "#components/providers/navigation.tsx";
import { filterToParams, type TraceFilter } from "#lib/query/filter.ts";

export function tracesOfRun(runId: string, facets: TraceFilter["facets"] = {}): string {
  return withParams("/traces", filterToParams({ q: "", facets: { run: [runId], ...facets } }));
}

export function runsOfDataset(datasetId: string): string {
  return withParams("/runs", new URLSearchParams({ dataset: datasetId }));
}

export function rowsOfDataset(datasetId: string): string {
  return withParams("/datasets", new URLSearchParams({ dataset: datasetId }));
}
