import { withParams } from "#components/providers/navigation.tsx";
import { METADATA_PREFIX, type TraceFilter } from "#lib/query/traces/filter.ts";

export const TRAINING_LIST = "/training";

export function trainingPage(id: string, params: Record<string, string> = {}): string {
  return withParams(`${TRAINING_LIST}/${encodeURIComponent(id)}`, new URLSearchParams(params));
}

export function methodsPage(id: string): string {
  return `${TRAINING_LIST}/comparisons/${encodeURIComponent(id)}`;
}

/** A run's traces, or those of one step. */
export function rolloutFilter(runId: string, step?: number): TraceFilter {
  const atStep = step !== undefined && { [`${METADATA_PREFIX}step`]: [String(step)] };
  return { q: "", facets: { run: [runId], ...atStep } };
}
