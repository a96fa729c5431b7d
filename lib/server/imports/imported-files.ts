import type { ImportResult } from "#lib/schema/job.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";

/** `kept` names the file's runs that the store already had, and that the result leaves out. */
type Recorded = ImportResult & { kept?: string[] };

export async function recordImport(
  tx: Db,
  id: string,
  result: ImportResult,
  kept: Iterable<string>,
): Promise<void> {
  const resultJson = JSON.stringify({ ...result, kept: [...kept] } satisfies Recorded);
  await tx.importedFile.upsert({
    where: { id },
    create: { id, resultJson },
    update: { resultJson },
  });
}

interface Stored {
  id: string;
  name: string;
  size: number | bigint;
  archivedAt: unknown;
}

/**
 * What a file brought, under today's names. `null` if the file is new, if it held nothing, or if
 * some of what it brought has been deleted: importing it then brings back what is missing.
 */
export async function earlierImport(db: Db, id: string): Promise<ImportResult | null> {
  const file = await db.importedFile.findUnique({ where: { id } });
  if (!file) return null;
  const { kept = [], ...result }: Recorded = JSON.parse(file.resultJson);
  const runIds = [...result.runs.map((run) => run.id), ...kept];
  const datasetIds = result.datasets.map((dataset) => dataset.id);
  const broughtNothing = runIds.length + datasetIds.length === 0 && result.format !== "archive";
  if (broughtNothing) return null;
  const runs = await db.$queryRaw<Stored[]>`
    SELECT r.id, r.name, r.summaryJson ->> 'traces' AS size, r.archivedAt
    FROM ${listOf(runIds)} own CROSS JOIN Run r ON r.id = own.value WHERE NOT r.staged`;
  const datasets = await db.$queryRaw<Stored[]>`
    SELECT d.id, d.name, d.itemCount AS size, d.archivedAt
    FROM ${listOf(datasetIds)} own CROSS JOIN Dataset d ON d.id = own.value WHERE NOT d.staged`;
  if (runs.length < runIds.length || datasets.length < datasetIds.length) return null;

  const archived = [...runs, ...datasets].filter(({ archivedAt }) => archivedAt !== null);
  const hints = archived.map(({ name }) => `"${name}" is archived. "Show archived" lists it.`);
  return {
    ...result,
    alreadyStored: true,
    runs: runs.map(({ id, name, size }) => ({ id, name, traces: Number(size) })),
    datasets: datasets.map(({ id, name, size }) => ({ id, name, items: Number(size) })),
    notices: [...result.notices, ...hints],
  };
}

/** An archive holds more than its result names, such as studies. Reading it again is harmless. */
export async function forgetImportedArchives(tx: Db): Promise<void> {
  await tx.$executeRaw`DELETE FROM ImportedFile WHERE resultJson ->> 'format' = 'archive'`;
}
