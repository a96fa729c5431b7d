import { readCursor } from "#lib/query/paging.ts";
import { LINK_FACET, linkOf } from "#lib/query/traces/facets.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { parseSearch } from "#lib/query/traces/search.ts";
import { MAX_SAME_ITEM } from "#lib/query/traces/trace-entry.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";
import type { TraceContext, TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { withMatcher } from "./index/matcher.ts";
import {
  findRecord,
  findTrace,
  readEntries,
  readTraces,
  type StoredTrace,
  toEntry,
  toRow,
} from "./stored-trace.ts";

export async function listTraces(
  store: Store,
  filter: TraceFilter,
  { limit, cursor }: PageRequest,
): Promise<Page<TraceEntry>> {
  const from = readCursor(cursor);
  const seqs = await withMatcher(store, filter, (matcher) => matcher.first(from, limit + 1));
  return {
    items: await readEntries(store.read, seqs.slice(0, limit), parseSearch(filter.q)),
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

async function standingOf(
  store: Store,
  seq: number,
  filter: TraceFilter,
): Promise<Pick<TraceContext, "position" | "total" | "previous" | "next">> {
  const { neighbours, ...place } = await withMatcher(store, filter, async (matcher) => {
    const found = await matcher.matches();
    return {
      position: found.has(seq) ? found.countBefore(seq) + 1 : null,
      total: found.size,
      neighbours: [found.lastBefore(seq), found.list(seq + 1, 1)[0]],
    };
  });
  const traces = await store.read.trace.findMany({
    where: { seq: { in: neighbours.filter((one) => one !== undefined) } },
    select: { seq: true, id: true },
  });
  const [previous = null, next = null] = neighbours.map(
    (wanted) => traces.find((trace) => trace.seq === wanted)?.id,
  );
  return { ...place, previous, next };
}

export async function getTraceContext(
  store: Store,
  id: string,
  filter: TraceFilter,
): Promise<TraceContext> {
  const { read } = store;
  const trace = await findTrace(read, id);
  const { seq, item } = trace;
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
    ...(await standingOf(store, seq, filter)),
    sameItem: sameItem.map((other) => toEntry(other)),
    linked: await linkedTraces(read, trace),
  };
}
