import { setImmediate as letOthersRun } from "node:timers/promises";
import { addCount, describeFacets, type FacetCounts } from "#lib/query/facets.ts";
import {
  CHECKER_FACETS,
  JUDGED,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
} from "#lib/query/filter.ts";
import type { Facets } from "#lib/schema/trace.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { filterSql, IS_LABELLED, JUDGEMENTS, LABELS } from "./filter-sql.ts";

const { sql } = Prisma;

/** Lets SQLite take the runs from an index, and never come upon the traces of an import under way. */
const IN_PUBLISHED_RUN = sql`t.runId IN (SELECT id FROM Run WHERE NOT staged)`;
/** Of the store's traces. Up to this share, looking up each one beats reading through a facet. */
const SMALL_SHARE = 0.2;
const ALWAYS_FEW = 5000;

/** With many traces, each facet is a query of its own, so that other requests get their turn. */
function countColumns(keys: string[], passes: Prisma.Sql, areFew: boolean): Prisma.Sql[] {
  if (areFew) {
    return [
      sql`SELECT f.key, f.value, count(*) FROM Trace t CROSS JOIN TraceFacet f ON f.traceSeq = t.seq
        WHERE +f.key IN ${listOf(keys)} AND ${passes} GROUP BY f.key, f.value`,
    ];
  }
  return keys.map(
    (key) => sql`SELECT key, value, count(*) FROM TraceFacet WHERE key = ${plainText(key)}
      AND +traceSeq IN (SELECT t.seq FROM Trace t WHERE ${passes}) GROUP BY value`,
  );
}

/** Every query gives rows of key, value and count. */
function countQueries(filter: TraceFilter, columns: string[], areFew: boolean): Prisma.Sql[] {
  const ignoring = (key?: string): Prisma.Sql =>
    sql`${IN_PUBLISHED_RUN} AND ${filterSql(filter, key)}`;
  const withArchived = { ...filter, facets: { ...filter.facets, [WITH_ARCHIVED]: ["true"] } };
  const chosen = Object.keys(filter.facets);
  const unchosen = columns.filter((key) => !chosen.includes(key));
  return [
    sql`SELECT 'run', t.runId, count(*) FROM Trace t
      WHERE ${ignoring("run")} GROUP BY t.runId`,
    sql`SELECT 'outcome', t.outcome, count(*) FROM Trace t
      WHERE ${ignoring("outcome")} GROUP BY t.outcome`,
    sql`SELECT 'label', l.label, count(DISTINCT t.seq)
      FROM ${LABELS} l JOIN Trace t ON t.seq = l.traceSeq
      WHERE ${ignoring("label")} GROUP BY l.label`,
    sql`SELECT 'label', ${UNLABELLED}, count(*) FROM Trace t
      WHERE NOT ${IS_LABELLED} AND ${ignoring("label")} HAVING count(*) > 0`,
    sql`SELECT ${WITH_ARCHIVED}, 'true', count(*) FROM Trace t
      WHERE t.runId IN (SELECT id FROM Run WHERE archivedAt IS NOT NULL)
        AND ${filterSql(withArchived, "run")} HAVING count(*) > 0`,
    sql`SELECT ${JUDGED}, j.value, count(*) FROM ${JUDGEMENTS} j JOIN Trace t ON t.seq = j.traceSeq
      WHERE j.value IN ${listOf(filter.facets[JUDGED] ?? [])} AND ${ignoring(JUDGED)} GROUP BY j.value`,
    ...countColumns(unchosen, ignoring(), areFew),
    ...chosen.flatMap((key) => countColumns([key], ignoring(key), false)),
  ];
}

export async function countFacets({ read }: Store, filter: TraceFilter): Promise<Facets> {
  const runs = await read.run.findMany({
    where: { staged: false },
    select: { id: true, name: true, facetKeysJson: true, dataset: { select: { name: true } } },
  });
  const columns = new Set(runs.flatMap((run): string[] => JSON.parse(run.facetKeysJson)));
  const [{ total, last }] = await read.$queryRaw<[{ total: bigint; last: bigint | null }]>`
    SELECT count(*) AS total, (SELECT max(seq) FROM Trace) AS last FROM Trace t
    WHERE ${IN_PUBLISHED_RUN} AND ${filterSql(filter)}`;
  const areFew = Number(total) <= Math.max(SMALL_SHARE * Number(last), ALWAYS_FEW);

  const counts: FacetCounts = new Map();
  for (const query of countQueries(filter, [...CHECKER_FACETS, ...columns], areFew)) {
    const rows = await read.$queryRaw<{ key: string; value: string; count: bigint }[]>`
      WITH counted(key, value, count) AS (${query}) SELECT * FROM counted`;
    for (const { key, value, count } of rows) addCount(counts, key, value, Number(count));
    await letOthersRun();
  }
  return { total: Number(total), facets: describeFacets(counts, filter, runs) };
}
