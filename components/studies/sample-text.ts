import { FACET_TITLES, facetValueTitle } from "#lib/query/traces/facet-titles.ts";
import { facetTitle, isBuiltInFacet } from "#lib/query/traces/filter.ts";
import type { StudyRequest } from "#lib/schema/study/study.ts";

export const SAMPLINGS: Record<StudyRequest["sampling"], { title: string; note: string }> = {
  stratified: {
    title: "Stratified",
    note: "An equal share from each group. Rates are weighted back.",
  },
  random: { title: "Random", note: "Every trace has the same chance." },
  doubtful: {
    title: "Most doubtful first",
    note: "Where the checker is least sure. It gives no rates.",
  },
};

export function nameOfFacet(key: string): string {
  return isBuiltInFacet(key) ? FACET_TITLES[key].title : facetTitle(key);
}

/** `run=a&order=2` is "Qwen 7B · Depth 2". */
export function stratumTitle(key: string, runNames: Map<string, string>): string {
  const parts = [...new URLSearchParams(key)].map(([facet, value]) => {
    if (facet === "run") return runNames.get(value) ?? value;
    if (value === "") return `${nameOfFacet(facet)} unknown`;
    const title = facetValueTitle(facet, value);
    return title === value ? `${nameOfFacet(facet)} ${value}` : title;
  });
  return parts.join(" · ") || "All traces";
}
