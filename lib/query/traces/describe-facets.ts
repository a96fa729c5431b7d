import type { Run } from "#lib/schema/run.ts";
import type { Facet } from "#lib/schema/trace.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { FACET_TITLES } from "./facet-titles.ts";
import { type FacetCounts, isGroupingFacet, MAX_FACET_VALUES } from "./facets.ts";
import { BUILT_IN_FACETS, facetTitle, isBuiltInFacet, type TraceFilter } from "./filter.ts";

type NamedRun = Pick<Run, "id" | "name"> & { dataset: { name: string } };

/** One model often has runs on several datasets, under one name. */
export function runTitle(run: NamedRun, runs: NamedRun[]): string {
  const isAmbiguous = runs.some((other) => other !== run && other.name === run.name);
  return isAmbiguous ? `${run.name} (${run.dataset.name})` : run.name;
}

function titlesOf(key: string, runs: NamedRun[]): Map<string, string> {
  if (key !== "run") {
    return new Map(isBuiltInFacet(key) ? Object.entries(FACET_TITLES[key].values) : []);
  }
  const byName = runs.toSorted((a, b) => compareNaturally(a.name, b.name));
  return new Map(byName.map((run) => [run.id, runTitle(run, runs)]));
}

/** Rule groups have no order of their own, and there can be thousands, so the commonest lead. */
function commonestRules(counted: Map<string, number>): string[] {
  const ranked = [...counted].sort(([a, one], [b, other]) => other - one || compareNaturally(a, b));
  return ranked.slice(0, MAX_FACET_VALUES).map(([value]) => value);
}

/** Orders and names the counts. A chosen value is listed even with no trace, so it can be undone. */
export function describeFacets(
  counts: FacetCounts,
  filter: TraceFilter,
  runs: NamedRun[],
): Facet[] {
  const columns = [...new Set([...counts.keys(), ...Object.keys(filter.facets)])]
    .filter((key) => !isBuiltInFacet(key))
    .sort(compareNaturally);

  return [...BUILT_IN_FACETS, ...columns].flatMap((key) => {
    const counted = counts.get(key) ?? new Map<string, number>();
    const isFew = !isGroupingFacet(key) && counted.size <= MAX_FACET_VALUES;
    const isListed = isBuiltInFacet(key) || isFew;
    const titles = titlesOf(key, runs);
    const isOfRules = key === "wrote" || key === "obeyed";
    const order = isOfRules ? commonestRules(counted) : [...titles.keys()];
    const listed = isOfRules ? order : counted.keys();
    const values = [...new Set([...(isListed ? listed : []), ...(filter.facets[key] ?? [])])]
      .sort((a, b) => order.indexOf(a) - order.indexOf(b) || compareNaturally(a, b))
      .map((value) => ({
        value,
        title: titles.get(value) ?? value,
        count: counted.get(value) ?? 0,
      }));
    const title = isBuiltInFacet(key) ? FACET_TITLES[key].title : facetTitle(key);
    return values.length > 0 ? [{ key, title, values }] : [];
  });
}
