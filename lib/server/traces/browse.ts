import type { TraceFilter } from "#lib/query/filter.ts";
import { readCursor } from "#lib/query/paging.ts";
import { parseSearch } from "#lib/query/search.ts";
import { MAX_SAME_ITEM } from "#lib/query/trace-entry.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";
import type { TraceContext, TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import type { Store } from "#lib/server/store/store.ts";
import { filterSql } from "./filter-sql.ts";
import { findTrace, readTraces, readTracesBySeq, toEntry, toRecord } from "./stored-trace.ts";

export async function listTraces(
  { read }: Store,
  filter: TraceFilter,
  { limit, cursor }: PageRequest,
): Promise<Page<TraceEntry>> {
  const found = await read.$queryRaw<{ seq: number | bigint }[]>`
    SELECT t.seq FROM Trace t WHERE t.seq >= ${readCursor(cursor)} AND ${filterSql(filter)}
    ORDER BY t.seq LIMIT ${limit + 1}`;
  const seqs = found.map(({ seq }) => Number(seq));
  const traces = await readTracesBySeq(read, seqs.slice(0, limit));
  const terms = parseSearch(filter.q);
  return {
    items: traces.map((trace) => toEntry(trace, terms)),
    nextCursor: seqs[limit]?.toString() ?? null,
  };
}

export async function getTrace({ read }: Store, id: string): Promise<TraceRecord> {
  return toRecord(await findTrace(read, id));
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
  const { seq, item } = await findTrace(read, id);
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
    { itemId: { in: copies.map((copy) => copy.id) }, seq: { not: seq }, run: { staged: false } },
    MAX_SAME_ITEM,
  );
  return {
    position: Number(standing.isFound) > 0 ? Number(standing.before) + 1 : null,
    total: Number(standing.total),
    previous: standing.previous,
    next: standing.next,
    sameItem: sameItem.map((trace) => toEntry(trace)),
  };
}
