import type { ConventionName } from "#lib/schema/convention.ts";
import { Terms } from "#lib/schema/dataset.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Row } from "#lib/schema/row.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Prisma, Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { type StoredItem, toItem, WITH_STORY } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";

export const ROWS_PER_READ = 200;

type StoredRow = Prisma.DatasetRowGetPayload<{ include: { item: typeof WITH_STORY } }>;

export async function findDataset(db: Db, id: string): Promise<StoredDataset> {
  const dataset = await db.dataset.findFirst({ where: { id, staged: false } });
  if (!dataset) throw new TomscopeError("not-found", `There is no dataset "${id}" in this store.`);
  return dataset;
}

export function conventionOf(dataset: Pick<StoredDataset, "convention">): ConventionName | null {
  return dataset.convention as ConventionName | null;
}

export function termsOf(dataset: StoredDataset): Terms {
  return Terms.parse(dataset);
}

/** How a row's list of facets spells one of them. */
export function facetTag(key: string, value: string): string {
  return plainText(`${key}\n${value}`);
}

export function toDatasetRow(stored: { contentJson: string; item: StoredItem }): Row {
  const content: Pick<Row, "sourceId" | "metadata"> = JSON.parse(stored.contentJson);
  return { ...toItem(stored.item), ...content, calls: [], model: null, strategy: null };
}

export function readRows(db: Db, where: Prisma.DatasetRowWhereInput): Promise<StoredRow[]> {
  const orderBy = { position: "asc" } as const;
  return db.datasetRow.findMany({
    where,
    include: { item: WITH_STORY },
    orderBy,
    take: ROWS_PER_READ,
  });
}

export async function* rowBatches(db: Db, datasetId: string): AsyncIterable<StoredRow[]> {
  let after = -1;
  while (true) {
    const batch = await readRows(db, { datasetId, position: { gt: after } });
    const last = batch.at(-1);
    if (!last) return;
    yield batch;
    after = last.position;
  }
}

export async function* datasetRows(db: Db, datasetId: string): AsyncIterable<Row> {
  for await (const batch of rowBatches(db, datasetId)) yield* batch.map(toDatasetRow);
}
