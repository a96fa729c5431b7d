import type { RoaringBitmap32 } from "roaring-wasm";
import {
  describeFacets,
  type FacetCounts,
  isGroupingFacet,
  MAX_FACET_VALUES,
} from "#lib/query/facets.ts";
import {
  CHECKER_FACETS,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
  WITHOUT_RULE,
} from "#lib/query/filter.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { Facets } from "#lib/schema/trace.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { type Matcher, withMatcher } from "./index/matcher.ts";

type Counts = Map<string, number>;

/** Enough traces to show that a column has too many values to list, where it has. */
const SAMPLE_SIZE = 4 * MAX_FACET_VALUES;

async function countStored(db: Db, key: string, seqs: number[]): Promise<Counts> {
  const [{ json }] = await db.$queryRaw<[{ json: string }]>`
    SELECT json_group_array(json_array(value, count)) AS json FROM (
      SELECT value, count(*) AS count FROM TraceFacet
      WHERE traceSeq IN ${listOf(seqs)} AND +key = ${key} GROUP BY value)`;
  return new Map(JSON.parse(json));
}

/** `null` where there are too many values to list. */
async function countCrowded(db: Db, key: string, traces: RoaringBitmap32): Promise<Counts | null> {
  const { size } = traces;
  const sample = Array.from({ length: Math.min(size, SAMPLE_SIZE) }, (_, place) =>
    traces.select(Math.floor(place * Math.max(size / SAMPLE_SIZE, 1))),
  );
  const counts = await countStored(db, key, sample);
  if (counts.size > MAX_FACET_VALUES) return null;
  return size > SAMPLE_SIZE ? countStored(db, key, traces.toArray()) : counts;
}

async function countValues(
  db: Db,
  matcher: Matcher,
  key: string,
  among: RoaringBitmap32,
): Promise<Counts | null> {
  const values = matcher.index.facets.get(key);
  if (!values || isGroupingFacet(key)) return null;
  const crowded = values.get(null)?.intersects(among) && matcher.own(among.clone());
  if (crowded) crowded.andInPlace(values.get(null) as RoaringBitmap32);
  const counts = crowded ? await countCrowded(db, key, crowded) : new Map<string, number>();
  if (!counts) return null;
  for (const [value, traces] of values) {
    const count = value === null ? 0 : traces.andCardinality(among);
    if (value !== null && count > 0) counts.set(value, (counts.get(value) ?? 0) + count);
  }
  return counts;
}

async function countEach(
  matcher: Matcher,
  key: string,
  values: string[],
  among: RoaringBitmap32,
): Promise<Counts> {
  const counts: Counts = new Map();
  for (const value of values) {
    const count = (await matcher.having(key, [value])).andCardinality(among);
    if (count > 0) counts.set(value, count);
  }
  return counts;
}

export async function countFacets(store: Store, filter: TraceFilter): Promise<Facets> {
  const { read } = store;
  const runs = await read.run.findMany({
    where: { staged: false },
    select: { id: true, name: true, facetKeysJson: true, dataset: { select: { name: true } } },
  });
  const columns = runs.flatMap((run): string[] => JSON.parse(run.facetKeysJson));
  const chosen = Object.keys(filter.facets).filter(
    (key) => key !== WITH_ARCHIVED && key !== WITHOUT_RULE,
  );

  return withMatcher(store, filter, async (matcher) => {
    const found = await matcher.matches();
    const counts: FacetCounts = new Map();
    for (const key of new Set([
      "run",
      "outcome",
      "label",
      ...CHECKER_FACETS,
      ...columns,
      ...chosen,
    ])) {
      const among = chosen.includes(key) ? await matcher.matches(key) : found;
      const named = key === "label" ? [...LabelValue.options, UNLABELLED] : filter.facets[key];
      const listed = await countValues(read, matcher, key, among);
      counts.set(key, listed ?? (await countEach(matcher, key, named ?? [], among)));
    }
    const archived = matcher.runs.filter(({ isArchived }) => isArchived);
    const { size } = await matcher.matches("run", archived);
    if (size > 0) counts.set(WITH_ARCHIVED, new Map([["true", size]]));
    return { total: found.size, facets: describeFacets(counts, filter, runs) };
  });
}
