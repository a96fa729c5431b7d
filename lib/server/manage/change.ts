import type { DatasetDetail } from "#lib/schema/dataset.ts";
import type { Change } from "#lib/schema/manage.ts";
import type { Run } from "#lib/schema/run.ts";
import { getDataset } from "#lib/server/datasets/datasets.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { type RunLinks, readRunLinks, twinDatasetsOf, withRelated } from "./related-runs.ts";

interface Move {
  isChosen(run: RunLinks): boolean;
  datasets: string[];
  /** When the run or dataset itself was archived, if it is. */
  from: Date | null;
  archived: boolean;
}

/**
 * Moves only what has the same time of archiving as the run or dataset itself. So a run that was
 * archived earlier, on its own, stays archived when its dataset is restored.
 */
async function move(tx: Db, { isChosen, datasets, from, archived }: Move): Promise<void> {
  if (archived === (from !== null)) return;
  const all = await readRunLinks(tx);
  const runs = withRelated(all, isChosen);
  const data = { archivedAt: archived ? new Date() : null };
  for (const { id } of runs) await tx.run.updateMany({ where: { id, archivedAt: from }, data });
  for (const id of [...datasets, ...twinDatasetsOf(runs, all)]) {
    await tx.dataset.updateMany({ where: { id, archivedAt: from }, data });
  }
}

export function changeRun(store: Store, id: string, { name, archived }: Change): Promise<Run> {
  return store.write(async (tx) => {
    await getRun(tx, id);
    const data = { name: name && plainText(name) };
    const { archivedAt: from } = await tx.run.update({ where: { id }, data });
    if (archived !== undefined) {
      await move(tx, { isChosen: (run) => run.id === id, datasets: [], from, archived });
    }
    return getRun(tx, id);
  });
}

export async function changeDataset(
  store: Store,
  id: string,
  { name, archived }: Change,
): Promise<DatasetDetail> {
  await store.write(async (tx) => {
    const { archivedAt: from } = await findDataset(tx, id);
    await tx.dataset.update({ where: { id }, data: { name: name && plainText(name) } });
    if (archived !== undefined) {
      await move(tx, { isChosen: (run) => run.datasetId === id, datasets: [id], from, archived });
    }
  });
  return getDataset(store.read, id);
}
