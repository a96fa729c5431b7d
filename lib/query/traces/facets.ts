import { REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import {
  FAMILY_COLUMN,
  LINK_COLUMN,
  type Metadata,
  SET_COLUMN,
  SET_SIZE_COLUMN,
} from "#lib/schema/item.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Run } from "#lib/schema/run.ts";
import type { Facet } from "#lib/schema/trace.ts";
import { checkerFacets } from "../findings.ts";
import { FACET_TITLES } from "./facet-titles.ts";
import {
  BUILT_IN_FACETS,
  facetTitle,
  isBuiltInFacet,
  METADATA_PREFIX,
  type TraceFilter,
} from "./filter.ts";

/** A column with more values than this, such as an id, can be filtered on but is not listed. */
export const MAX_FACET_VALUES = 30;
/** Of a run's or a dataset's columns, only the first so many are listed. */
export const MAX_LISTED_COLUMNS = 200;
const MAX_VALUE_LENGTH = 200;

export const compareNaturally = new Intl.Collator("en", { numeric: true }).compare;

/** The facets that a trace's metadata gives it: a key and a value for each short, plain column. */
export function metadataFacets(metadata: Metadata): [key: string, value: string][] {
  return Object.entries(metadata).flatMap(([column, value]): [string, string][] => {
    const text = typeof value === "object" || value === undefined ? "" : String(value);
    if (text === "" || text.length > MAX_VALUE_LENGTH) return [];
    return [[METADATA_PREFIX + column, text]];
  });
}

/** All the facets that a record has of itself, whether it is a trace or a dataset's row. */
export function recordFacets(record: CheckedRecord): [key: string, value: string][] {
  return [...checkerFacets(record), ...metadataFacets(record.metadata)];
}

export const LINK_FACET = METADATA_PREFIX + LINK_COLUMN;
export const FAMILY_FACET = METADATA_PREFIX + FAMILY_COLUMN;

const GROUPING_FACETS = [
  LINK_COLUMN,
  FAMILY_COLUMN,
  SET_COLUMN,
  SET_SIZE_COLUMN,
  REVEALED_COLUMN,
].map((column) => METADATA_PREFIX + column);

/** These only serve to group and score rows, so their values are neither listed nor charted. */
export function isGroupingFacet(key: string): boolean {
  return GROUPING_FACETS.includes(key);
}

function facetValue(metadata: Metadata, facet: string): string | null {
  return metadataFacets(metadata).find(([key]) => key === facet)?.[1] ?? null;
}

/** What a row shares with the rows that it is linked to. */
export function linkOf(metadata: Metadata): string | null {
  return facetValue(metadata, LINK_FACET);
}

export function familyOf(metadata: Metadata): string | null {
  return facetValue(metadata, FAMILY_FACET);
}

/** What an interval counts as one story. No story's key has a line break, so the two never clash. */
export function clusterOf(storyKey: string, family: string | null): string {
  return family === null ? storyKey : `\n${family}`;
}

/** For each facet's key, how many traces have each value. */
export type FacetCounts = Map<string, Map<string, number>>;

export function addCount(counts: FacetCounts, key: string, value: string, count: number): void {
  const values = counts.get(key) ?? new Map<string, number>();
  values.set(value, (values.get(value) ?? 0) + count);
  counts.set(key, values);
}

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
