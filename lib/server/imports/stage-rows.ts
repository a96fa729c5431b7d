import type { FileRow, OpenedFile } from "#lib/formats/format.ts";
import { MAX_LISTED_COLUMNS } from "#lib/query/traces/facets.ts";
import type { Overlap } from "#lib/schema/dataset.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { findOverlaps } from "#lib/server/datasets/overlaps.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { randomId, shortId, traceId } from "#lib/server/store/ids.ts";
import { prepareItem } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { prepareTrace } from "#lib/server/traces/store-traces.ts";
import { tellFromEarlier } from "./earlier-runs.ts";
import type { Finish, StagedRun, Staging } from "./staging.ts";

/** More than this means that the column which names the run holds something else, such as ids. */
const MAX_RUNS_IN_FILE = 1000;
const MAX_NAMED_OVERLAPS = 3;

interface Source {
  fileId: string;
  fileName: string;
  itemsOnly?: boolean;
  signal: AbortSignal;
}

/** Runs share any dataset that has their items. A dataset is shared only with its exact copy. */
async function findTwin(
  db: Db,
  dataset: StoredDataset,
  isOnlyForRuns: boolean,
): Promise<StoredDataset | undefined> {
  const alike = await db.dataset.findMany({
    where: { itemsKey: dataset.itemsKey, staged: false },
    orderBy: { createdAt: "asc" },
  });
  const copy = alike.find(({ rowsKey }) => rowsKey === dataset.rowsKey);
  return copy ?? (isOnlyForRuns ? alike[0] : undefined);
}

async function publishOrShare(
  tx: Db,
  dataset: StoredDataset,
  isOnlyForRuns: boolean,
): Promise<StoredDataset> {
  const twin = await findTwin(tx, dataset, isOnlyForRuns);
  if (!twin) return tx.dataset.update({ where: { id: dataset.id }, data: { staged: false } });
  await tx.run.updateMany({ where: { datasetId: dataset.id }, data: { datasetId: twin.id } });
  return twin;
}

function overlapNotices(overlaps: Overlap[]): string[] {
  if (overlaps.length === 0) return [];
  const named = overlaps.slice(0, MAX_NAMED_OVERLAPS);
  const list = named.map(({ name, stories }) => `"${name}" (${stories})`).join(", ");
  const rest = overlaps.length > named.length ? ` and ${overlaps.length - named.length} more` : "";
  return [`It shares stories with ${list}${rest}, so one is no held-out test of the other.`];
}

/** Stages a file's rows as one dataset, and those that have outputs as runs on it. */
export async function stageRows(
  staging: Staging,
  db: Db,
  opened: OpenedFile,
  { fileId, fileName, itemsOnly, signal }: Source,
): Promise<Finish> {
  // An archive from a store that imported this file may have brought its dataset or runs already.
  const isRestored = (await db.dataset.count({ where: { id: shortId(fileId) } })) > 0;
  const datasetId = isRestored ? randomId() : shortId(fileId);
  await staging.addDataset({ id: datasetId, ...opened.dataset });

  async function runOf({ runName, model, strategy }: FileRow): Promise<StagedRun | null> {
    const id = shortId(fileId, runName);
    const staged = staging.runs.get(id);
    if (staged) return staged;
    if (staging.keptRuns.has(id) || (await db.run.count({ where: { id } })) > 0) {
      staging.keptRuns.add(id);
      return null;
    }
    if (staging.runs.size === MAX_RUNS_IN_FILE) {
      throw new TomscopeError(
        "too-large",
        `${fileName} holds more than ${MAX_RUNS_IN_FILE} runs. Check its "model" and "run" columns, or split it.`,
      );
    }
    return staging.addRun({
      id,
      name: runName ?? fileName,
      model,
      strategy,
      origin: "imported",
      file: fileName,
      datasetId,
      settings: null,
      itemColumns: new Set(),
    });
  }

  /** Apart from the loop, which would hold one checked record while it made the next. */
  async function stageRow(row: FileRow, position: number): Promise<void> {
    const hasOutput = row.calls.length > 0;
    const staged = hasOutput && !itemsOnly ? await runOf(row) : null;
    const trace = staged && prepareTrace(traceId(staged.run.id, staged.traces), staged.run.id, row);
    await staging.addRow({
      datasetId,
      position,
      item: trace?.item ?? prepareItem(row),
      content: { sourceId: row.sourceId, metadata: hasOutput ? row.itemMetadata : row.metadata },
      onlyIfNew: hasOutput,
    });
    if (staged && trace) {
      const { itemColumns } = staged.run;
      for (const column of Object.keys(row.itemMetadata)) {
        if (itemColumns.size < MAX_LISTED_COLUMNS) itemColumns.add(column);
      }
      await staging.addTrace(staged, trace);
    }
  }

  let position = 0;
  let hasOnlyTraces = true;
  for await (const row of opened.rows) {
    signal.throwIfAborted();
    await stageRow(row, position);
    hasOnlyTraces &&= row.calls.length > 0;
    position += 1;
  }
  if (position === 0) {
    const { format, notices } = opened;
    return async () => ({
      alreadyStored: false,
      format,
      runs: [],
      datasets: [],
      labels: 0,
      notices,
    });
  }
  const own = await staging.finishDataset(datasetId);
  const isOnlyForRuns = hasOnlyTraces && !itemsOnly;
  const overlaps = (await findTwin(db, own, isOnlyForRuns))
    ? []
    : await findOverlaps(db, own, (done, total) =>
        staging.reportRows("Looking for shared stories", done, total),
      );
  const runNotices: string[] = [];
  for (const staged of staging.runs.values()) {
    signal.throwIfAborted();
    const { name, notices } = await tellFromEarlier(db, staged, own);
    await staging.renameRun(staged, name);
    runNotices.push(...notices);
  }

  return async (tx) => {
    const { id, name, itemCount } = await publishOrShare(tx, own, isOnlyForRuns);
    return {
      alreadyStored: id !== own.id && staging.runs.size === 0,
      format: opened.format,
      runs: staging.describeRuns(),
      datasets: [{ id, name, items: itemCount }],
      labels: 0,
      notices: [...opened.notices, ...runNotices, ...overlapNotices(overlaps)],
    };
  };
}
