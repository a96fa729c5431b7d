import { readCursor } from "#lib/query/paging.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { Dataset, DatasetDetail } from "#lib/schema/dataset.ts";
import { RecordedTurn } from "#lib/schema/decrypto.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { NEEDS_RECHECK, queueRecheck } from "#lib/server/checking/recheck.ts";
import { proposalsJobId } from "#lib/server/events/stored-events.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { Prisma, type Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { CHECKER_VERSION, checkRow } from "#lib/trace/check-row.ts";
import { findOverlaps } from "./overlaps.ts";
import {
  conventionOf,
  facetTag,
  findDataset,
  ROWS_PER_READ,
  readRows,
  termsOf,
  toDatasetRow,
} from "./stored-dataset.ts";

async function hasRecordedGames(db: Db, datasetId: string): Promise<boolean> {
  const [first] = await readRows(db, { datasetId, position: 0 });
  return first !== undefined && RecordedTurn.safeParse(toDatasetRow(first)).success;
}

async function toDataset(db: Db, stored: StoredDataset): Promise<Dataset> {
  return {
    id: stored.id,
    name: stored.name,
    items: stored.itemCount,
    stories: stored.storyCount,
    runs: await db.run.count({ where: { datasetId: stored.id, staged: false } }),
    ...termsOf(stored),
    convention: conventionOf(stored),
    hasGames: await hasRecordedGames(db, stored.id),
    archived: stored.archivedAt !== null,
    createdAt: stored.createdAt.toISOString(),
  };
}

/** Oldest first. The twins of a single trace are found from that trace, and would crowd the list. */
export async function listDatasets(db: Db): Promise<Dataset[]> {
  const unlisted = await db.$queryRaw<{ datasetId: string }[]>`
    SELECT datasetId FROM Run GROUP BY datasetId
    HAVING count(*) = count(json_extract(settingsJson, '$.probeOf.trace'))`;
  const stored = await db.dataset.findMany({
    where: { staged: false },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const listed = stored.filter(({ id }) => !unlisted.some(({ datasetId }) => datasetId === id));
  return Promise.all(listed.map((dataset) => toDataset(db, dataset)));
}

export async function getDataset(db: Db, id: string): Promise<DatasetDetail> {
  const stored = await findDataset(db, id);
  const isAudited = stored.checkerVersion === CHECKER_VERSION;
  const job = await db.job.findFirst({
    where: { id: proposalsJobId({ dataset: id }), status: { in: ["queued", "running"] } },
  });
  return {
    ...(await toDataset(db, stored)),
    audit: isAudited ? JSON.parse(stored.auditJson ?? "null") : null,
    overlaps: await findOverlaps(db, stored),
    proposing: job && toJob(job),
  };
}

export async function listRows(
  db: Db,
  id: string,
  filter: TraceFilter,
  { limit, cursor }: PageRequest,
): Promise<Page<CheckedRecord>> {
  const convention = conventionOf(await findDataset(db, id));
  const conditions = Object.entries(filter.facets).map(([key, values]) => {
    const tags = listOf(values.map((value) => facetTag(key, value)));
    return Prisma.sql`EXISTS (SELECT 1 FROM json_each(facetsJson) own WHERE own.value IN ${tags})`;
  });
  const size = Math.min(limit, ROWS_PER_READ);
  const found = await db.$queryRaw<{ position: number | bigint }[]>`
    SELECT position FROM DatasetRow WHERE datasetId = ${id} AND position >= ${readCursor(cursor)}
      AND ${Prisma.join([Prisma.sql`TRUE`, ...conditions], " AND ")}
    ORDER BY position LIMIT ${size + 1}`;
  const positions = found.map(({ position }) => Number(position));
  const rows = await readRows(db, { datasetId: id, position: { in: positions.slice(0, size) } });
  return {
    items: rows.map((row) => checkRow(toDatasetRow(row), convention)),
    nextCursor: positions[size]?.toString() ?? null,
  };
}

/** Resolves to the job that checks the dataset and its runs again. Gold and labels stay as they are. */
export function setConvention(
  store: Store,
  id: string,
  convention: ConventionName | null,
): Promise<Job> {
  return store.write(async (tx) => {
    await findDataset(tx, id);
    const underWay = { status: "running", run: { datasetId: id } };
    if ((await tx.job.count({ where: underWay })) > 0) {
      throw new TomscopeError("conflict", "A model is running on this dataset. Stop it, or wait.");
    }
    await tx.dataset.update({ where: { id }, data: { convention, ...NEEDS_RECHECK } });
    await tx.run.updateMany({ where: { datasetId: id }, data: NEEDS_RECHECK });
    return queueRecheck(tx);
  });
}
