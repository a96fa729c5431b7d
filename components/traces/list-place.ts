import { filterKey } from "#lib/client/trace-queries.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";

/** Where the reader left a list. `index` serves when the trace has since left the filter. */
export interface ListPlace {
  id: string;
  index: number;
  scrollTop?: number;
}

const places = new Map<string, ListPlace>();

export function rememberPlace(filter: TraceFilter, place: ListPlace): void {
  const key = filterKey(filter);
  places.set(key, { ...places.get(key), ...place });
}

export function recallPlace(filter: TraceFilter): ListPlace | undefined {
  return places.get(filterKey(filter));
}
