import { writeArchive } from "#lib/formats/archive/archive.ts";
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { recordsAsCsv, recordsAsJsonLines } from "#lib/formats/records/write-records.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ExportRequest } from "#lib/schema/files/export.ts";
import type { ExportedRecord, ModelLabel } from "#lib/schema/files/exported-record.ts";
import type { JudgeAgreement, Judgement } from "#lib/schema/models/judge.ts";
import type { Run } from "#lib/schema/run.ts";
import { conventionOf, datasetRows, termsOf } from "#lib/server/datasets/stored-dataset.ts";
import { eventsEntries } from "#lib/server/events/stored-events.ts";
import { agreementOf } from "#lib/server/judge/judge-results.ts";
import { judgementsOf } from "#lib/server/judge/stored-judgement.ts";
import { toRevision } from "#lib/server/labels/stored-revision.ts";
import { probeLogEntries } from "#lib/server/probes/stored-probe-log.ts";
import { listRuleSets } from "#lib/server/rules/rule-sets.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { listTours } from "#lib/server/share/tours.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { studyEntries } from "#lib/server/studies/archived-study.ts";
import { toRecord, toRow, traceBatches } from "#lib/server/traces/stored-trace.ts";
import { trainingEntries } from "#lib/server/training/archived-training.ts";

/** What is deleted loses its rows bit by bit, and an export of the rest would look whole. */
async function requireStillStored(count: Promise<number>, name: string): Promise<void> {
  if ((await count) > 0) return;
  throw new TomscopeError("conflict", `"${name}" was deleted during the export. Export again.`);
}

function requireRun(db: Db, { id, name }: Run): Promise<void> {
  return requireStillStored(db.run.count({ where: { id, staged: false } }), name);
}

export async function* recordsOf(db: Db, runs: Run[]): AsyncIterable<ExportedRecord> {
  const agreements = new Map<string, JudgeAgreement>();
  async function withAgreement({ judge, label }: Judgement): Promise<ModelLabel> {
    const agreement = agreements.get(judge) ?? (await agreementOf(db, judge));
    agreements.set(judge, agreement);
    return { judge, label, agreement };
  }

  for (const run of runs) {
    for await (const batch of traceBatches(db, run.id)) {
      const judgements = await judgementsOf(
        db,
        batch.map(({ seq }) => seq),
      );
      for (const trace of batch) {
        const own = judgements.filter((judgement) => judgement.trace === trace.id);
        yield {
          ...toRecord(trace),
          modelLabels: await Promise.all(own.map(withAgreement)),
        };
      }
    }
    await requireRun(db, run);
  }
}

async function* datasetEntries(db: Db, ids?: string[]): AsyncIterable<ArchiveEntry> {
  const datasets = await db.dataset.findMany({
    where: { staged: false, id: ids && { in: ids } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  for (const dataset of datasets) {
    const { id, name } = dataset;
    const about = { ...termsOf(dataset), convention: conventionOf(dataset) };
    const createdAt = dataset.createdAt.toISOString();
    const archivedAt = dataset.archivedAt?.toISOString() ?? null;
    yield { kind: "dataset", id, name, ...about, createdAt, archivedAt };
    for await (const row of datasetRows(db, id)) {
      const { story, question, answer, choices, sourceId, metadata } = row;
      yield { kind: "row", dataset: id, story, question, answer, choices, sourceId, metadata };
    }
    await requireStillStored(db.dataset.count({ where: { id, staged: false } }), name);
  }
}

async function* runEntries(db: Db, run: Run): AsyncIterable<ArchiveEntry> {
  const { id, name, model, strategy, origin, file, settings, createdAt } = run;
  await requireRun(db, run);
  const { itemColumnsJson, archivedAt } = await db.run.findUniqueOrThrow({ where: { id } });
  const about = { id, name, model, strategy, origin, file, settings, createdAt };
  yield {
    kind: "run",
    dataset: run.dataset.id,
    ...about,
    itemColumns: JSON.parse(itemColumnsJson),
    archivedAt: archivedAt?.toISOString() ?? null,
  };

  for await (const batch of traceBatches(db, id)) {
    for (const trace of batch) {
      const { events: _events, ...row } = toRow(trace);
      yield { kind: "trace", id: trace.id, run: id, ...row };
    }
    const seqs = batch.map(({ seq }) => seq);
    yield* await judgementsOf(db, seqs);
    const history = await db.labelRevision.findMany({
      where: { traceSeq: { in: seqs } },
      include: { trace: { select: { id: true } } },
      orderBy: [{ traceSeq: "asc" }, { seq: "asc" }],
    });
    for (const stored of history)
      yield { kind: "label", trace: stored.trace.id, ...toRevision(stored) };
  }
}

async function* archiveEntries(db: Db, runs: Run[], isWhole: boolean): AsyncIterable<ArchiveEntry> {
  const datasetIds = isWhole ? undefined : runs.map((run) => run.dataset.id);
  yield* datasetEntries(db, datasetIds);
  yield* eventsEntries(db, datasetIds);
  for (const run of runs) yield* runEntries(db, run);
  for (const run of runs) yield* probeLogEntries(db, run.id);
  yield* studyEntries(
    db,
    runs.map(({ id }) => id),
  );
  if (isWhole) yield* trainingEntries(db);
  if (isWhole) for (const set of await listRuleSets(db)) yield { kind: "rule-set", ...set };
  if (isWhole) for (const tour of await listTours(db)) yield { kind: "tour", ...tour };
  for (const run of runs) await requireRun(db, run);
}

/** The export's text, in pieces. An unknown run fails before the first of them. */
export async function exportStore(
  { read }: Store,
  { run: ids, format }: ExportRequest,
): Promise<AsyncIterable<string>> {
  keepHeapSmall();
  const runs = await listRuns(read, ids);
  if (format === "archive") return writeArchive(archiveEntries(read, runs, ids.length === 0));
  const records = recordsOf(read, runs);
  return format === "csv" ? recordsAsCsv(records) : recordsAsJsonLines(records);
}
