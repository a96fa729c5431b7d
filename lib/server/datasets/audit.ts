import { DatasetTally } from "#lib/query/figures/dataset-tally.ts";
import { recordFacets } from "#lib/query/traces/facets.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { CHECKER_VERSION, checkRow } from "#lib/trace/check-row.ts";
import { conventionOf, facetTag, rowBatches, toDatasetRow } from "./stored-dataset.ts";

type AuditColumns = Pick<StoredDataset, "auditJson" | "checkerVersion">;

export function auditColumns(tally: DatasetTally): AuditColumns {
  return { auditJson: JSON.stringify(tally.audit()), checkerVersion: CHECKER_VERSION };
}

export function facetsJsonOf(record: CheckedRecord): string {
  return JSON.stringify(recordFacets(record).map(([key, value]) => facetTag(key, value)));
}

/** Checks every row, notes its facets so that rows can be filtered, and stores the audit. */
export async function auditDataset(
  store: Store,
  dataset: StoredDataset,
  afterBatch: (rows: number) => void,
): Promise<void> {
  const { id, convention } = dataset;
  const tally = new DatasetTally();
  for await (const batch of rowBatches(store.read, id)) {
    const updates = batch.map((row) => {
      const record = checkRow(toDatasetRow(row), conventionOf(dataset));
      tally.add(row.item.story.key, record);
      const facetsJson = facetsJsonOf(record);
      return { where: { datasetId: id, position: row.position }, data: { facetsJson } };
    });
    await store.write(async (tx) => {
      for (const update of updates) await tx.datasetRow.updateMany(update);
    });
    afterBatch(batch.length);
  }
  const data = auditColumns(tally);
  // If the convention has changed meanwhile, the job that the change queued will do it again.
  await store.write((tx) => tx.dataset.updateMany({ where: { id, convention }, data }));
}
