import { withParams } from "#components/providers/navigation.tsx";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";

export type FacetChoice = TraceFilter["facets"];

export function tracesOfRun(runId: string, facets: FacetChoice = {}): string {
  return withParams("/traces", filterToParams({ q: "", facets: { run: [runId], ...facets } }));
}

export function runsOfDataset(datasetId: string): string {
  return withParams("/runs", new URLSearchParams({ dataset: datasetId }));
}

export function rowsOfDataset(datasetId: string, facets: FacetChoice = {}): string {
  const filter = filterToParams({ q: "", facets });
  return withParams("/datasets", new URLSearchParams([["dataset", datasetId], ...filter]));
}

/** The first run is the base. */
export function comparisonOf(runIds: string[]): string {
  return withParams("/compare", new URLSearchParams(runIds.map((id) => ["run", id])));
}
