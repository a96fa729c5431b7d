import { setImmediate as letOthersRun } from "node:timers/promises";
import type { SearchTerm } from "#lib/query/traces/search.ts";
import { toTraceEntry } from "#lib/query/traces/trace-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type { CheckedRecord, Outcome, Verdict } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import type { TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import { checkAside } from "#lib/server/checking/check-aside.ts";
import { conventionOf } from "#lib/server/datasets/stored-dataset.ts";
import { toRevision } from "#lib/server/labels/stored-revision.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import { toItem, WITH_STORY } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { checkRow } from "#lib/trace/check-row.ts";

const WHOLE_TRACE = {
  item: WITH_STORY,
  run: {
    select: {
      id: true,
      name: true,
      model: true,
      strategy: true,
      dataset: { select: { id: true, name: true, convention: true } },
    },
  },
  latestLabels: {
    where: { purpose: "label" },
    include: { revision: true },
    orderBy: { annotator: "asc" },
  },
} as const;

export type StoredTrace = Prisma.TraceGetPayload<{ include: typeof WHOLE_TRACE }>;

/** Below the number of parameters that Prisma can put in one ordered query. */
const TRACES_PER_READ = 200;
const BYTES_PER_READ = 4_000_000;

export function readTraces(
  db: Db,
  where: Prisma.TraceWhereInput,
  take = TRACES_PER_READ,
): Promise<StoredTrace[]> {
  return db.trace.findMany({ where, include: WHOLE_TRACE, orderBy: { seq: "asc" }, take });
}

/** Reads the traces in order, and fewer at once where they are long. */
async function* inBatches(db: Db, seqs: number[]): AsyncIterable<StoredTrace[]> {
  const sizes = await db.$queryRaw<{ seq: number | bigint; bytes: bigint }[]>`
    SELECT t.seq, octet_length(t.callsJson) + octet_length(t.contentJson)
      + octet_length(s.textJson) AS bytes
    FROM Trace t JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.seq IN ${listOf(seqs)} ORDER BY t.seq`;
  let batch: number[] = [];
  let held = 0;
  for (const [index, { seq, bytes }] of sizes.entries()) {
    batch.push(Number(seq));
    held += Number(bytes);
    const isFull = batch.length === TRACES_PER_READ || held >= BYTES_PER_READ;
    if (!isFull && index < sizes.length - 1) continue;
    yield await readTraces(db, { seq: { in: batch } });
    [batch, held] = [[], 0];
  }
}

export async function readTracesBySeq(db: Db, seqs: number[]): Promise<StoredTrace[]> {
  const traces: StoredTrace[] = [];
  for await (const batch of inBatches(db, seqs)) traces.push(...batch);
  return traces;
}

/** The lines of a list. Each batch of texts is let go of before the next is read. */
export async function readEntries(
  db: Db,
  seqs: number[],
  terms?: SearchTerm[],
): Promise<TraceEntry[]> {
  const entries: TraceEntry[] = [];
  for await (const batch of inBatches(db, seqs)) {
    // An excerpt is a slice, which would hold on to its whole text.
    entries.push(...structuredClone(batch.map((trace) => toEntry(trace, terms))));
    await letOthersRun();
  }
  return entries;
}

/** A run's traces in order, a batch at a time. */
export async function* traceBatches(db: Db, runId: string): AsyncIterable<StoredTrace[]> {
  let after = 0;
  while (true) {
    const next = await db.trace.findMany({
      where: { runId, seq: { gt: after } },
      select: { seq: true },
      orderBy: { seq: "asc" },
      take: TRACES_PER_READ,
    });
    const last = next.at(-1);
    if (!last) return;
    yield* inBatches(
      db,
      next.map(({ seq }) => seq),
    );
    after = last.seq;
  }
}

export async function findTrace(db: Db, id: string): Promise<StoredTrace> {
  const [trace] = await readTraces(db, { id, run: { staged: false } });
  if (!trace) throw new TomscopeError("not-found", `There is no trace "${id}" in this store.`);
  return trace;
}

export function toRow(trace: StoredTrace): Row {
  const content: Pick<Row, "model" | "strategy" | "sourceId" | "metadata"> = JSON.parse(
    trace.contentJson,
  );
  return { ...toItem(trace.item), ...content, calls: JSON.parse(trace.callsJson) };
}

function labelsOf(trace: StoredTrace): LabelRevision[] {
  return trace.latestLabels.map(({ revision }) => toRevision(revision));
}

function withOrigin(trace: StoredTrace, { calls }: Row, record: CheckedRecord): TraceRecord {
  const { dataset: stored, ...run } = trace.run;
  const dataset = { ...stored, convention: conventionOf(stored) };
  return { id: trace.id, ...record, run, dataset, calls, labels: labelsOf(trace) };
}

export function toRecord(trace: StoredTrace): TraceRecord {
  const row = toRow(trace);
  return withOrigin(trace, row, checkRow(row, conventionOf(trace.run.dataset)));
}

/** One trace's record, without keeping other requests waiting. */
export async function findRecord(db: Db, id: string): Promise<TraceRecord> {
  const trace = await findTrace(db, id);
  const row = toRow(trace);
  return withOrigin(trace, row, await checkAside(row, conventionOf(trace.run.dataset)));
}

export function toEntry(trace: StoredTrace, terms?: SearchTerm[]): TraceEntry {
  const row = toRow(trace);
  const { dataset: _dataset, ...run } = trace.run;
  const listed = {
    ...trace,
    ...row,
    run,
    output: row.calls.at(-1)?.output ?? "",
    outcome: trace.outcome as Outcome,
    verdict: trace.verdict as Verdict,
    labels: labelsOf(trace),
  };
  return toTraceEntry(listed, terms);
}
