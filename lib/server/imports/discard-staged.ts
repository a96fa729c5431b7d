import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { deleteTraces } from "#lib/server/traces/store-traces.ts";

const BATCH_ROWS = 500;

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

/** Resolves to whether there may be more. */
async function discardTraces(tx: Db, runId: string): Promise<boolean> {
  const traces = await tx.trace.findMany({
    where: { runId },
    select: { seq: true, itemId: true },
    take: BATCH_ROWS,
  });
  await deleteTraces(
    tx,
    traces.map(({ seq }) => seq),
  );
  await deleteUnusedItems(
    tx,
    traces.map(({ itemId }) => itemId),
  );
  if (traces.length === 0) await tx.run.delete({ where: { id: runId } });
  return traces.length > 0;
}

async function discardRows(tx: Db, datasetId: string): Promise<boolean> {
  const rows = await tx.$queryRaw<{ itemId: string }[]>`
    DELETE FROM DatasetRow WHERE rowid IN
      (SELECT rowid FROM DatasetRow WHERE datasetId = ${datasetId} LIMIT ${BATCH_ROWS})
    RETURNING itemId`;
  await deleteUnusedItems(
    tx,
    rows.map(({ itemId }) => itemId),
  );
  if (rows.length === 0) await tx.dataset.delete({ where: { id: datasetId } });
  return rows.length > 0;
}

async function inBatches(store: Store, batch: (tx: Db) => Promise<boolean>): Promise<void> {
  let hasMore = true;
  while (hasMore) hasMore = await store.write(batch);
}

/** Removes all that an import wrote and did not publish. The caller holds the import lock. */
export async function discardStaged(store: Store): Promise<void> {
  const staged = { where: { staged: true }, select: { id: true } };
  for (const { id } of await store.read.run.findMany(staged)) {
    await inBatches(store, (tx) => discardTraces(tx, id));
  }
  for (const { id } of await store.read.dataset.findMany(staged)) {
    await inBatches(store, (tx) => discardRows(tx, id));
  }
}
