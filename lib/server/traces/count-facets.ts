import { conditionsOf } from "#lib/query/traces/conditions.ts";
import { describeFacets } from "#lib/query/traces/describe-facets.ts";
import { type FacetCounts, isGroupingFacet, MAX_FACET_VALUES } from "#lib/query/traces/facets.ts";
import {
  CHECKER_FACETS,
  JUDGED,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
} from "#lib/query/traces/filter.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { Facets } from "#lib/schema/trace.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { type Matcher, withMatcher } from "./index/matcher.ts";
import type { TraceSet } from "./index/trace-set.ts";

type Counts = Map<string, number>;

const ALWAYS_COUNTED = ["run", "outcome", "label", ...CHECKER_FACETS];
const FIRST_SAMPLE = 200;

async function countStored(db: Db, key: string, seqs: number[]): Promise<Counts> {
  const [{ json }] = await db.$queryRaw<[{ json: string }]>`
    SELECT json_group_array(json_array(value, count)) AS json FROM (
      SELECT value, count(*) AS count FROM TraceFacet
      WHERE traceSeq IN ${listOf(seqs)} AND +key = ${key} GROUP BY value)`;
  return new Map(JSON.parse(json));
}

/** `null` where there are too many values to list. */
async function countCrowded(db: Db, key: string, traces: TraceSet): Promise<Counts | null> {
  // Ever more of them, since a column that has too many shows it early.
  for (let most = FIRST_SAMPLE; ; most *= 4) {
    const sample = traces.list(0, most);
    const counts = await countStored(db, key, sample);
    if (counts.size > MAX_FACET_VALUES) return null;
    if (sample.length < most) return counts;
  }
}

async function countValues(
  db: Db,
  { index }: Matcher,
  key: string,
  among: TraceSet,
): Promise<Counts | null> {
  if (isGroupingFacet(key) || key === "label" || key === JUDGED) return null;
  const indexed = index.count(key, among);
  const crowded = indexed.has(null) && index.having(key, (value) => value === null).and(among);
  const counts = crowded ? await countCrowded(db, key, crowded) : new Map<string, number>();
  for (const [value, count] of indexed) {
    if (value !== null) counts?.set(value, (counts.get(value) ?? 0) + count);
  }
  return counts;
}

async function countEach(
  matcher: Matcher,
  key: string,
  values: string[],
  among: TraceSet,
): Promise<Counts> {
  const counts: Counts = new Map();
  for (const value of values) {
    const count = (await matcher.having(key, [value])).and(among).size;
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
  const chosen = conditionsOf(filter).flatMap(({ facet, isNegated }) => (isNegated ? [] : facet));

  return withMatcher(store, filter, async (matcher) => {
    const found = await matcher.matches();
    const counts: FacetCounts = new Map();
    for (const key of new Set([...ALWAYS_COUNTED, ...columns, ...chosen])) {
      const among = chosen.includes(key) ? await matcher.matches(key) : found;
      const named = key === "label" ? [...LabelValue.options, UNLABELLED] : filter.facets[key];
      const listed = await countValues(read, matcher, key, among);
      counts.set(key, listed ?? (await countEach(matcher, key, named ?? [], among)));
    }
    const archived = await matcher.archivedMatches();
    if (archived > 0) counts.set(WITH_ARCHIVED, new Map([["true", archived]]));
    return { total: found.size, facets: describeFacets(counts, filter, runs) };
  });
}
