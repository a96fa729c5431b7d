import { pageFrom, readCursor } from "#lib/query/paging.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";
import type { Row } from "#lib/schema/row.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { toItem, WITH_STORY } from "#lib/server/store/items.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

const ROWS_PER_READ = 200;

export async function listDatasets({ read }: Store, page: PageRequest): Promise<Page<Dataset>> {
  const stored = await read.dataset.findMany({
    where: { staged: false },
    include: { runs: { where: { staged: false }, select: { id: true } } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const datasets = stored.map((dataset) => ({
    id: dataset.id,
    name: dataset.name,
    items: dataset.itemCount,
    stories: dataset.storyCount,
    runs: dataset.runs.length,
    credit: dataset.credit,
    licence: dataset.licence,
    createdAt: dataset.createdAt.toISOString(),
  }));
  return pageFrom(datasets, page);
}

export async function findDataset(db: Db, id: string): Promise<StoredDataset> {
  const dataset = await db.dataset.findFirst({ where: { id, staged: false } });
  if (!dataset) throw new TomscopeError("not-found", `There is no dataset "${id}" in this store.`);
  return dataset;
}

async function readRows(db: Db, datasetId: string, page: PageRequest): Promise<Page<Row>> {
  const stored = await db.datasetRow.findMany({
    where: { datasetId, position: { gte: readCursor(page.cursor) } },
    include: { item: WITH_STORY },
    orderBy: { position: "asc" },
    take: page.limit + 1,
  });
  const items = stored.slice(0, page.limit).map((row) => {
    const content: Pick<Row, "sourceId" | "metadata"> = JSON.parse(row.contentJson);
    return { ...toItem(row.item), ...content, calls: [], model: null, strategy: null };
  });
  return { items, nextCursor: stored[page.limit]?.position.toString() ?? null };
}

export async function listRows({ read }: Store, id: string, page: PageRequest): Promise<Page<Row>> {
  await findDataset(read, id);
  return readRows(read, id, page);
}

export async function* datasetRows(db: Db, datasetId: string): AsyncIterable<Row> {
  let cursor: string | undefined;
  do {
    const page = await readRows(db, datasetId, { limit: ROWS_PER_READ, cursor });
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}
