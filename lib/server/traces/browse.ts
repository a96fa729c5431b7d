import { LINK_FACET, linkOf } from "#lib/query/facets.ts";
import type { TraceFilter } from "#lib/query/filter.ts";
import { readCursor } from "#lib/query/paging.ts";
import { parseSearch } from "#lib/query/search.ts";
import { MAX_SAME_ITEM } from "#lib/query/trace-entry.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";
import type { TraceContext, TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { filterSql } from "./filter-sql.ts";
import {
  findRecord,
  findTrace,
  readEntries,
  readTraces,
  type StoredTrace,
  toEntry,
  toRow,
} from "./stored-trace.ts";

/** An import under way adds its traces after this one, and a list need not look through them. */
const LAST_PUBLISHED = Prisma.sql`(SELECT max((SELECT max(seq) FROM Trace WHERE runId = Run.id))
  FROM Run WHERE NOT staged)`;

export async function listTraces(
  { read }: Store,
  filter: TraceFilter,
  { limit, cursor }: PageRequest,
): Promise<Page<TraceEntry>> {
  const found = await read.$queryRaw<{ seq: number | bigint }[]>`
    SELECT t.seq FROM Trace t WHERE t.seq BETWEEN ${readCursor(cursor)} AND ${LAST_PUBLISHED}
      AND ${filterSql(filter)}
    ORDER BY t.seq LIMIT ${limit + 1}`;
  const seqs = found.map(({ seq }) => Number(seq));
  return {
    items: await readEntries(read, seqs.slice(0, limit), parseSearch(filter.q)),
    nextCursor: seqs[limit]?.toString() ?? null,
  };
}

export function getTrace({ read }: Store, id: string): Promise<TraceRecord> {
  return findRecord(read, id);
}

/** The same run's other questions on the trace's story, or on a story linked to it. */
async function linkedTraces(db: Db, trace: StoredTrace): Promise<TraceEntry[]> {
  const link = plainText(linkOf(toRow(trace).metadata) ?? "");
  const found = await db.$queryRaw<{ seq: number | bigint }[]>`
    WITH related AS (
      SELECT t.seq FROM Story s CROSS JOIN Item i ON i.storyId = s.id
        CROSS JOIN Trace t ON t.itemId = i.id WHERE s.key = ${trace.item.story.key}
      UNION SELECT traceSeq FROM TraceFacet WHERE key = ${LINK_FACET} AND value = ${link})
    SELECT t.seq FROM related CROSS JOIN Trace t ON t.seq = related.seq
    JOIN Item i ON i.id = t.itemId WHERE t.runId = ${trace.runId} AND i.key <> ${trace.item.key}
    ORDER BY t.seq LIMIT ${MAX_SAME_ITEM}`;
  const seqs = found.map(({ seq }) => Number(seq));
  return readEntries(db, seqs);
}

interface Standing {
  total: bigint;
  before: bigint;
  isFound: bigint;
  previous: string | null;
  next: string | null;
}

export async function getTraceContext(
  { read }: Store,
  id: string,
  filter: TraceFilter,
): Promise<TraceContext> {
  const trace = await findTrace(read, id);
  const { seq, item } = trace;
  const [standing] = await read.$queryRaw<[Standing]>`
    SELECT total, before, isFound,
      (SELECT id FROM Trace WHERE seq = previousSeq) AS previous,
      (SELECT id FROM Trace WHERE seq = nextSeq) AS next
    FROM (
      SELECT count(*) AS total,
        count(*) FILTER (WHERE t.seq < ${seq}) AS before,
        count(*) FILTER (WHERE t.seq = ${seq}) AS isFound,
        max(t.seq) FILTER (WHERE t.seq < ${seq}) AS previousSeq,
        min(t.seq) FILTER (WHERE t.seq > ${seq}) AS nextSeq
      FROM Trace t WHERE ${filterSql(filter)})`;
  const copies = await read.item.findMany({ where: { key: item.key }, select: { id: true } });
  const sameItem = await readTraces(
    read,
    {
      itemId: { in: copies.map((copy) => copy.id) },
      seq: { not: seq },
      run: { staged: false, OR: [{ archivedAt: null }, { id: trace.runId }] },
    },
    MAX_SAME_ITEM,
  );
  return {
    position: Number(standing.isFound) > 0 ? Number(standing.before) + 1 : null,
    total: Number(standing.total),
    previous: standing.previous,
    next: standing.next,
    sameItem: sameItem.map((other) => toEntry(other)),
    linked: await linkedTraces(read, trace),
  };
}
