// What a filter means. A shared copy's index, the bitmap index and SQL differ only in how they
// find the traces that have a value.

import { type TraceFilter, WITH_ARCHIVED, WITHOUT_RULE } from "./filter.ts";

/** A trace meets it if it has one of the values, or, where it is negated, none of them. */
export interface Condition {
  facet: string;
  values: string[];
  isNegated: boolean;
}

/** A trace has to meet them all. A facet's own counts leave its choice out, as `ignored`. */
export function conditionsOf({ facets }: TraceFilter, ignored?: string): Condition[] {
  return Object.entries(facets)
    .filter(([key]) => key !== WITH_ARCHIVED && key !== ignored)
    .map(([key, values]) =>
      key === WITHOUT_RULE
        ? { facet: "wrote", values, isNegated: true }
        : { facet: key, values, isNegated: false },
    );
}

/** The archived runs whose traces the filter lets in: all when asked, else those that it names. */
export function archivedRunsIn({ facets }: TraceFilter): "all" | string[] {
  return facets[WITH_ARCHIVED]?.includes("true") ? "all" : (facets.run ?? []);
}

/** Punctuation alone is a search too, and finds nothing. */
export function searches({ q }: Pick<TraceFilter, "q">): boolean {
  return q.trim() !== "";
}
