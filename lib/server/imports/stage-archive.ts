import { readArchive } from "#lib/formats/archive/archive.ts";
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import type { InputFile } from "#lib/formats/format.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { NEEDS_RECHECK } from "#lib/server/checking/recheck.ts";
import { type EventsEntry, restoreEvents } from "#lib/server/events/stored-events.ts";
import { type JudgementEntry, restoreJudgements } from "#lib/server/judge/stored-judgement.ts";
import { restoreProbeLogs } from "#lib/server/probes/stored-probe-log.ts";
import { restoreRuleSets } from "#lib/server/rules/rule-sets.ts";
import { restoreTours } from "#lib/server/share/tours.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { prepareItem } from "#lib/server/store/items.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import {
  alignWithLabels,
  restoreStudies,
  type StudyEntry,
} from "#lib/server/studies/archived-study.ts";
import { prepareTrace, storeTraces, type TraceToStore } from "#lib/server/traces/store-traces.ts";
import { restoreTrainings, type TrainingEntry } from "#lib/server/training/archived-training.ts";
import { LabelRestorer } from "./restore-labels.ts";
import type { Finish, Staging } from "./staging.ts";

type Entry<Kind> = Extract<ArchiveEntry, { kind: Kind }>;

export interface StagedArchive {
  finish: Finish;
  /** Follows the publishing, where stored runs gain more labels than one transaction should hold. */
  mergeLabels?: () => Promise<number>;
}

/** What the archive adds to was looked up outside this transaction, and may have gone since. */
async function requireNotDeleted(tx: Db, runs: Set<string>, datasets: Set<string>): Promise<void> {
  const [{ stored }] = await tx.$queryRaw<[{ stored: bigint }]>`SELECT
    (SELECT count(*) FROM Run WHERE id IN ${listOf([...runs])} AND NOT staged) +
    (SELECT count(*) FROM Dataset WHERE id IN ${listOf([...datasets])} AND NOT staged) AS stored`;
  if (Number(stored) === runs.size + datasets.size) return;
  throw new TomscopeError(
    "conflict",
    "A run or dataset that the archive holds was deleted during the import. Import it again.",
  );
}

/** Stages an archive under its own ids. What the store already has is kept; labels are merged. */
export async function stageArchive(
  staging: Staging,
  store: Store,
  file: InputFile,
  signal: AbortSignal,
): Promise<StagedArchive> {
  const db = store.read;
  const rowCounts = new Map<string, number>();
  const keptDatasets = new Set<string>();
  const probeLogs: Entry<"trace-probes">[] = [];
  const ruleSets: Entry<"rule-set">[] = [];
  const tours: Entry<"tour">[] = [];
  const events: EventsEntry[] = [];
  const judgements: JudgementEntry[] = [];
  const studyEntries: StudyEntry[] = [];
  const trainingEntries: TrainingEntry[] = [];
  /** Traces that a stored run lacks, as when an earlier archive caught it unfinished. */
  const lateTraces = new Map<string, TraceToStore>();
  const labels = new LabelRestorer(store, staging, lateTraces);

  async function stageDataset({ kind: _kind, ...dataset }: Entry<"dataset">): Promise<void> {
    if (await db.dataset.findUnique({ where: { id: dataset.id } })) {
      keptDatasets.add(dataset.id);
      return;
    }
    await staging.addDataset(dataset);
    rowCounts.set(dataset.id, 0);
  }

  async function stageRow(row: Entry<"row">): Promise<void> {
    const position = rowCounts.get(row.dataset);
    if (position === undefined) return;
    rowCounts.set(row.dataset, position + 1);
    const content = { sourceId: row.sourceId, metadata: row.metadata };
    const item = prepareItem(row);
    await staging.addRow({ datasetId: row.dataset, position, item, content, onlyIfNew: false });
  }

  async function stageRun({ kind: _kind, dataset, ...run }: Entry<"run">): Promise<void> {
    if (await db.run.findUnique({ where: { id: run.id } })) {
      staging.keptRuns.add(run.id);
      return;
    }
    await staging.addRun({ ...run, datasetId: dataset, itemColumns: new Set(run.itemColumns) });
  }

  async function stageTrace(trace: Entry<"trace">): Promise<void> {
    const staged = staging.runs.get(trace.run);
    if (!staged && (await db.trace.count({ where: { id: trace.id } })) > 0) return;
    const { record, ...prepared } = prepareTrace(trace.id, trace.run, trace);
    if (staged) await staging.addTrace(staged, { record, ...prepared });
    else lateTraces.set(trace.id, prepared);
  }

  for await (const entry of readArchive(file)) {
    signal.throwIfAborted();
    if (entry.kind === "dataset") await stageDataset(entry);
    if (entry.kind === "row") await stageRow(entry);
    if (entry.kind === "run") await stageRun(entry);
    if (entry.kind === "trace") await stageTrace(entry);
    if (entry.kind === "label") await labels.add(entry);
    if (entry.kind === "trace-probes") probeLogs.push(entry);
    if (entry.kind === "rule-set") ruleSets.push(entry);
    if (entry.kind === "events") events.push(entry);
    if (entry.kind === "judgement") judgements.push(entry);
    if (entry.kind === "tour") tours.push(entry);
    if (entry.kind === "study" || entry.kind === "study-item") studyEntries.push(entry);
    if (entry.kind === "training" || entry.kind === "method-comparison")
      trainingEntries.push(entry);
  }
  await labels.flush();

  const datasets: { id: string; name: string; items: number }[] = [];
  for (const id of rowCounts.keys()) {
    const { name, itemCount } = await staging.finishDataset(id);
    datasets.push({ id, name, items: itemCount });
  }

  const finish: Finish = async (tx) => {
    await requireNotDeleted(tx, staging.keptRuns, keptDatasets);
    await tx.$executeRaw`UPDATE Dataset SET staged = FALSE WHERE id IN ${listOf([...rowCounts.keys()])}`;
    await storeTraces(tx, [...lateTraces.values()]);
    const grown = [...new Set(Array.from(lateTraces.values(), ({ runId }) => runId))];
    await tx.run.updateMany({ where: { id: { in: grown } }, data: NEEDS_RECHECK });
    const notices = grown.length > 0 ? [`Stored runs gained ${lateTraces.size} traces.`] : [];
    const added = await labels.publish(tx);
    const sets = await restoreRuleSets(tx, ruleSets);
    if (sets > 0) notices.push(`Rule sets restored: ${sets}.`);
    const toursAdded = await restoreTours(tx, tours);
    if (toursAdded > 0) notices.push(`Tours restored: ${toursAdded}.`);
    const logs = await restoreProbeLogs(tx, probeLogs);
    if (logs > 0) notices.push(`Traces whose reasoning probes were restored: ${logs}.`);
    const stories = await restoreEvents(tx, events);
    if (stories > 0) notices.push(`Stories whose events were restored: ${stories}.`);
    const judged = await restoreJudgements(tx, judgements);
    if (judged > 0) notices.push(`Model judges' labels restored: ${judged}.`);
    const studies = await restoreStudies(tx, studyEntries);
    if (studies > 0) notices.push(`Studies restored or brought up to date: ${studies}.`);
    const trainings = await restoreTrainings(tx, trainingEntries);
    if (trainings > 0) notices.push(`Trainings restored, without their weights: ${trainings}.`);
    const runs = staging.describeRuns();
    const alreadyStored = runs.length + datasets.length + added + notices.length === 0;
    return { format: "archive", alreadyStored, runs, datasets, labels: added, notices };
  };

  async function mergeLabels(): Promise<number> {
    const added = await labels.mergeRest(file);
    for (const entry of studyEntries) {
      if (entry.kind === "study") await store.write((tx) => alignWithLabels(tx, entry.id));
    }
    return added;
  }

  return labels.hasRest ? { finish, mergeLabels } : { finish };
}
