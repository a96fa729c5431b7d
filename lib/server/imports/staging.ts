import type { DatasetFacts } from "#lib/formats/format.ts";
import { RunTally } from "#lib/query/run-tally.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import type { Row } from "#lib/schema/row.ts";
import { NEEDS_RECHECK } from "#lib/server/checking/recheck.ts";
import { type NewRun, runColumns, tallyColumns } from "#lib/server/runs/stored-run.ts";
import { insertRows, plainText } from "#lib/server/store/bulk.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { type PreparedItem, storeItems } from "#lib/server/store/items.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { type PreparedTrace, storeTraces } from "#lib/server/traces/store-traces.ts";
import { hashItems, hashRows } from "./dataset-keys.ts";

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
  #rows: StagedRow[] = [];
  #traces: PreparedTrace[] = [];
  #characters = 0;

  constructor(private readonly store: Store) {}

  async addDataset(
    dataset: DatasetFacts & { id: string; createdAt?: string; convention?: string | null },
  ): Promise<void> {
    const data = { ...dataset, name: plainText(dataset.name), staged: true };
    await this.store.write((tx) => tx.dataset.create({ data }));
  }

  async addRun(run: NewRun): Promise<StagedRun> {
    await this.store.write((tx) => tx.run.create({ data: { ...runColumns(run), staged: true } }));
    const staged = { run, tally: new RunTally(), traces: 0 };
    this.runs.set(run.id, staged);
    return staged;
  }

  describeRuns(): ImportResult["runs"] {
    return Array.from(this.runs.values(), ({ run, traces }) => ({
      id: run.id,
      name: run.name,
      traces,
    }));
  }

  async addRow(row: StagedRow): Promise<void> {
    this.#rows.push(row);
    await this.#flushIfFull(row.item.story.textJson.length);
  }

  async addTrace(staged: StagedRun, trace: PreparedTrace): Promise<void> {
    staged.traces += 1;
    staged.tally.add(trace.item.story.key, trace.record);
    this.#traces.push(trace);
    await this.#flushIfFull(trace.indexedText.length);
  }

  async #flushIfFull(characters: number): Promise<void> {
    this.#characters += characters;
    const rows = Math.max(this.#rows.length, this.#traces.length);
    if (rows >= BATCH_ROWS || this.#characters >= BATCH_CHARACTERS) await this.#flush();
  }

  async #flush(): Promise<void> {
    const rows = await this.#withoutRepeats(this.#rows);
    const items = rows.map(({ item }) => item);
    const stored = rows.map(({ datasetId, position, item, content }) => ({
      datasetId,
      position,
      itemId: item.item.id,
      contentJson: JSON.stringify(content),
    }));
    await this.store.write(async (tx) => {
      await storeItems(tx, items);
      await insertRows(tx, "DatasetRow", stored);
      await storeTraces(tx, this.#traces);
    });
    this.#rows = [];
    this.#traces = [];
    this.#characters = 0;
  }

  async #withoutRepeats(rows: StagedRow[]): Promise<StagedRow[]> {
    const listed = await this.store.read.datasetRow.findMany({
      where: {
        datasetId: { in: [...new Set(rows.map(({ datasetId }) => datasetId))] },
        itemId: { in: rows.map(({ item }) => item.item.id) },
      },
      select: { datasetId: true, itemId: true },
    });
    const seen = new Set(listed.map(({ datasetId, itemId }) => `${datasetId} ${itemId}`));
    return rows.filter(({ datasetId, item, onlyIfNew }) => {
      const key = `${datasetId} ${item.item.id}`;
      const isRepeat = onlyIfNew && seen.has(key);
      seen.add(key);
      return !isRepeat;
    });
  }

  /** Writes what is left, and counts the dataset. Call it when the dataset has all its rows. */
  async finishDataset(id: string): Promise<StoredDataset> {
    await this.#flush();
    const [counts] = await this.store.read.$queryRaw<[{ items: bigint; stories: bigint }]>`
      SELECT count(*) AS items, count(DISTINCT s.key) AS stories FROM DatasetRow r
      JOIN Item i ON i.id = r.itemId JOIN Story s ON s.id = i.storyId WHERE r.datasetId = ${id}`;
    const data = {
      itemCount: Number(counts.items),
      storyCount: Number(counts.stories),
      itemsKey: await hashItems(this.store.read, id),
      rowsKey: await hashRows(this.store.read, id),
    };
    return this.store.write((tx) => tx.dataset.update({ where: { id }, data }));
  }

  /** Shows all staged runs at once, in one transaction with `finish`. */
  async publish<Result>(finish: (tx: Db) => Promise<Result>): Promise<Result> {
    await this.#flush();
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
      return result;
    });
  }
}
