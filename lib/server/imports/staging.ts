import { createHash, type Hash } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { DatasetFacts } from "#lib/formats/format.ts";
import { DatasetTally } from "#lib/query/figures/dataset-tally.ts";
import { RunTally } from "#lib/query/figures/run-tally.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { NEEDS_RECHECK } from "#lib/server/checking/recheck.ts";
import { auditColumns, facetsJsonOf } from "#lib/server/datasets/audit.ts";
import { conventionOf, toDatasetRow } from "#lib/server/datasets/stored-dataset.ts";
import { outdateIfGivenEvents } from "#lib/server/events/stored-events.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { type NewRun, runColumns, tallyColumns } from "#lib/server/runs/stored-run.ts";
import { insertRows, listOf, plainText } from "#lib/server/store/bulk.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { type PreparedItem, storeItems } from "#lib/server/store/items.ts";
import { requireRoom } from "#lib/server/store/room.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { sealBlocks } from "#lib/server/traces/index/blocks.ts";
import {
  type PreparedTrace,
  storeTraces,
  type TraceToStore,
} from "#lib/server/traces/store-traces.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { hashItems } from "./dataset-keys.ts";

// A batch holds the write lock, for which a label may be waiting.
const BATCH_ROWS = 250;
const BATCH_CHARACTERS = 2_000_000;

interface StagedRow {
  datasetId: string;
  position: number;
  item: PreparedItem;
  content: Pick<Row, "sourceId" | "metadata">;
  /** A run may answer an item many times; its dataset lists the item once. */
  onlyIfNew: boolean;
}

/** A dataset is audited as its rows arrive, while their stories are still fresh from checking. */
interface StagedDataset {
  convention: ConventionName | null;
  tally: DatasetTally;
  /** Equal for datasets that have the same rows in the same order, ids and metadata included. */
  rowsHash: Hash;
  rows: number;
}

interface CheckedRow extends Omit<StagedRow, "content"> {
  dataset: StagedDataset;
  contentJson: string;
  record: CheckedRecord;
}

export interface StagedRun {
  run: NewRun;
  tally: RunTally;
  traces: number;
}

/** What an import does in the transaction that publishes it. */
export type Finish = (tx: Db) => Promise<Omit<ImportResult, "file">>;

/** Writes an import in short batches, hidden from every reader until `publish`. */
export class Staging {
  readonly runs = new Map<string, StagedRun>();
  /** The ids of the file's runs that the store already has. */
  readonly keptRuns = new Set<string>();
  readonly #datasets = new Map<string, StagedDataset>();
  #rows: CheckedRow[] = [];
  #traces: TraceToStore[] = [];
  #characters = 0;

  constructor(
    private readonly store: Store,
    private readonly hooks: WorkHooks,
  ) {}

  /** Reports on the work that follows the reading of the file, and stops it if asked to. */
  reportRows(activity: string, done: number, total: number): void {
    this.hooks.signal.throwIfAborted();
    this.hooks.onProgress({ activity, done, total, unit: "rows" });
  }

  #dataset(id: string): StagedDataset {
    const dataset = this.#datasets.get(id);
    if (!dataset) throw new Error(`The dataset ${id} was not staged.`);
    return dataset;
  }

  async addDataset(
    dataset: DatasetFacts & {
      id: string;
      createdAt?: string;
      convention?: string | null;
      archivedAt?: string | null;
    },
  ): Promise<void> {
    const data = { ...dataset, name: plainText(dataset.name), staged: true };
    const stored = await this.store.write((tx) => tx.dataset.create({ data }));
    this.#datasets.set(stored.id, {
      convention: conventionOf(stored),
      tally: new DatasetTally(),
      rowsHash: createHash("sha256"),
      rows: 0,
    });
  }

  async addRun(run: NewRun): Promise<StagedRun> {
    await this.store.write((tx) => tx.run.create({ data: { ...runColumns(run), staged: true } }));
    const staged = { run, tally: new RunTally(), traces: 0 };
    this.runs.set(run.id, staged);
    return staged;
  }

  async renameRun({ run }: StagedRun, name: string): Promise<void> {
    if (name === run.name) return;
    run.name = name;
    const data = { name: plainText(name) };
    await this.store.write((tx) => tx.run.update({ where: { id: run.id }, data }));
  }

  describeRuns(): ImportResult["runs"] {
    return Array.from(this.runs.values(), ({ run, traces }) => ({
      id: run.id,
      name: run.name,
      traces,
    }));
  }

  async addRow({ content, ...row }: StagedRow): Promise<void> {
    const dataset = this.#dataset(row.datasetId);
    const { item, story } = row.item;
    const contentJson = JSON.stringify(content);
    const record = checkRow(
      toDatasetRow({ contentJson, item: { ...item, story } }),
      dataset.convention,
    );
    this.#rows.push({ ...row, dataset, contentJson, record });
    await this.#flushIfFull(story.textJson.length + item.contentJson.length + contentJson.length);
  }

  async addTrace(staged: StagedRun, { record, ...trace }: PreparedTrace): Promise<void> {
    staged.traces += 1;
    staged.tally.add(trace.item.story.key, record);
    this.#traces.push(trace);
    const { indexedText, callsJson, contentJson } = trace;
    await this.#flushIfFull(indexedText.length + callsJson.length + contentJson.length);
  }

  async #flushIfFull(characters: number): Promise<void> {
    this.#characters += characters;
    const rows = Math.max(this.#rows.length, this.#traces.length);
    if (rows < BATCH_ROWS && this.#characters < BATCH_CHARACTERS) return;
    await requireRoom(this.store);
    await this.flush();
  }

  /** Writes what has been added so far. */
  async flush(): Promise<void> {
    const rows = await this.#withoutRepeats(this.#rows);
    const items = rows.map(({ item }) => item);
    const stored = rows.map(({ datasetId, position, item, contentJson, record }) => ({
      datasetId,
      position,
      itemId: item.item.id,
      contentJson,
      facetsJson: facetsJsonOf(record),
    }));
    for (const { dataset, item, contentJson, record } of rows) {
      dataset.rows += 1;
      dataset.tally.add(item.story.key, record);
      dataset.rowsHash.update(item.item.id + contentJson);
    }
    await this.store.write(async (tx) => {
      await storeItems(tx, items);
      await insertRows(tx, "DatasetRow", stored);
      await storeTraces(tx, this.#traces);
    });
    this.#rows = [];
    this.#traces = [];
    this.#characters = 0;
    await sealBlocks(this.store);
    await letOthersRun();
  }

  async #withoutRepeats(rows: CheckedRow[]): Promise<CheckedRow[]> {
    const listed = await this.store.read.$queryRaw<{ datasetId: string; itemId: string }[]>`
      SELECT DISTINCT datasetId, itemId FROM DatasetRow
      WHERE datasetId IN ${listOf(rows.map(({ datasetId }) => datasetId))}
        AND itemId IN ${listOf(rows.map(({ item }) => item.item.id))}`;
    const seen = new Set(listed.map(({ datasetId, itemId }) => `${datasetId} ${itemId}`));
    return rows.filter(({ datasetId, item, onlyIfNew }) => {
      const key = `${datasetId} ${item.item.id}`;
      const isRepeat = onlyIfNew && seen.has(key);
      seen.add(key);
      return !isRepeat;
    });
  }

  /** Writes what is left, and audits the dataset. Call it when the dataset has all its rows. */
  async finishDataset(id: string): Promise<StoredDataset> {
    await this.flush();
    const { tally, rowsHash, rows } = this.#dataset(id);
    const onRows = (done: number): void => this.reportRows("Adding up", Math.min(done, rows), rows);
    const data = {
      itemCount: rows,
      storyCount: tally.stories,
      itemsKey: await hashItems(this.store.read, id, onRows),
      rowsKey: rowsHash.digest("hex"),
      ...auditColumns(tally),
    };
    this.#datasets.delete(id);
    return this.store.write((tx) => tx.dataset.update({ where: { id }, data }));
  }

  /** Shows all staged runs at once, in one transaction with `finish`. */
  async publish<Result extends Pick<ImportResult, "runs" | "datasets">>(
    finish: (tx: Db) => Promise<Result>,
  ): Promise<Result> {
    await this.flush();
    const figures = Array.from(this.runs.values(), ({ run, tally }) => ({
      where: { id: run.id },
      data: { ...tallyColumns(tally, run.itemColumns), staged: false },
    }));
    return this.store.write(async (tx) => {
      for (const update of figures) await tx.run.update(update);
      const result = await finish(tx);
      // They were checked as their wording suggests, before their dataset was known.
      const overridden = {
        id: { in: [...this.runs.keys()] },
        dataset: { convention: { not: null } },
      };
      await tx.run.updateMany({ where: overridden, data: NEEDS_RECHECK });
      const added = [...result.runs, ...result.datasets].map(({ id }) => id);
      await outdateIfGivenEvents(tx, added);
      return result;
    });
  }
}
