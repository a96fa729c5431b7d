import { REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import {
  FAMILY_COLUMN,
  LINK_COLUMN,
  type Metadata,
  SET_COLUMN,
  SET_SIZE_COLUMN,
} from "#lib/schema/item.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { checkerFacets } from "../figures/findings.ts";
import { METADATA_PREFIX } from "./filter.ts";

/** A column with more values than this, such as an id, can be filtered on but is not listed. */
export const MAX_FACET_VALUES = 30;
/** Of a run's or a dataset's columns, only the first so many are listed. */
export const MAX_LISTED_COLUMNS = 200;
const MAX_VALUE_LENGTH = 200;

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
