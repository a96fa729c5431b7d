import type { TraceFilter } from "#lib/query/traces/filter.ts";

/** The traces behind a group's accuracy when used. Both the figures and their links come from here. */
export function usageFilters(
  key: string,
  runs: string[],
): Record<"wrote" | "followed" | "others", TraceFilter> {
  return {
    wrote: { q: "", facets: { run: runs, wrote: [key] } },
    followed: { q: "", facets: { run: runs, obeyed: [key] } },
    others: { q: "", facets: { run: runs, without: [key] } },
  };
}
