import { setTimeout as sleep } from "node:timers/promises";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { deleteTraces } from "#lib/server/traces/store-traces.ts";

const BATCH_ROWS = 250;
/** Longer than the interval at which another process asks for the write lock, so that it gets it. */
const PAUSE_MS = 5;

async function deleteUnusedItems(tx: Db, itemIds: string[]): Promise<void> {
  const items = await tx.$queryRaw<{ storyId: string }[]>`
    DELETE FROM Item WHERE id IN ${listOf(itemIds)}
      AND NOT EXISTS (SELECT 1 FROM Trace WHERE itemId = Item.id)
      AND NOT EXISTS (SELECT 1 FROM DatasetRow WHERE itemId = Item.id)
    RETURNING storyId`;
  await tx.$executeRaw`
    DELETE FROM Story WHERE id IN ${listOf(items.map(({ storyId }) => storyId))}
      AND NOT EXISTS (SELECT 1 FROM Item WHERE storyId = Story.id)`;
}

/** Resolves to how many went. Once none is left, the run goes. */
async function discardTraces(tx: Db, runId: string): Promise<number> {
  const traces = await tx.trace.findMany({
    where: { runId },
    select: { seq: true, itemId: true },
    take: BATCH_ROWS,
  });
  const seqs = traces.map(({ seq }) => seq);
  await tx.$executeRaw`DELETE FROM LatestLabel WHERE traceSeq IN ${listOf(seqs)}`;
  await tx.$executeRaw`DELETE FROM LabelRevision WHERE traceSeq IN ${listOf(seqs)}`;
  await deleteTraces(tx, seqs);
  await deleteUnusedItems(
    tx,
    traces.map(({ itemId }) => itemId),
  );
  if (traces.length === 0) await tx.run.delete({ where: { id: runId } });
  return traces.length;
}

async function discardRows(tx: Db, datasetId: string): Promise<number> {
  const rows = await tx.$queryRaw<{ itemId: string }[]>`
    DELETE FROM DatasetRow WHERE rowid IN
      (SELECT rowid FROM DatasetRow WHERE datasetId = ${datasetId} LIMIT ${BATCH_ROWS})
    RETURNING itemId`;
  await deleteUnusedItems(
    tx,
    rows.map(({ itemId }) => itemId),
  );
  if (rows.length === 0) await tx.dataset.delete({ where: { id: datasetId } });
  return rows.length;
}

async function inBatches(
  store: Store,
  batch: (tx: Db) => Promise<number>,
  afterBatch: (rows: number) => void,
): Promise<void> {
  while (true) {
    const rows = await store.write(batch);
    if (rows === 0) return;
    afterBatch(rows);
    await sleep(PAUSE_MS);
  }
}

/**
 * Removes all that an import wrote and did not publish, and all that has been deleted.
 * The caller holds the import lock.
 */
export async function discardStaged(
  store: Store,
  afterBatch: (traces: number) => void = () => {},
): Promise<void> {
  const staged = { where: { staged: true }, select: { id: true } };
  // Datasets are listed first: one that is deleted meanwhile still has runs, and waits its turn.
  const datasets = await store.read.dataset.findMany(staged);
  for (const { id } of await store.read.run.findMany(staged)) {
    await inBatches(store, (tx) => discardTraces(tx, id), afterBatch);
  }
  for (const { id } of datasets) {
    await inBatches(
      store,
      (tx) => discardRows(tx, id),
      () => afterBatch(0),
    );
  }
}
