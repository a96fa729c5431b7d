import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import type { InputFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import { importFile } from "#lib/server/imports/import-file.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { tryLock } from "#lib/server/store/file-lock.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { findPublication, type Part, type Publication } from "./catalogue.ts";
import { fileIn, gatherFiles, progressAmong } from "./gather-files.ts";
import { findReceipt, keepReceipt } from "./receipts.ts";

/** Downloads and imports the parts that the store lacks. The result covers all of them. */
export async function fetchPublished(
  store: Store,
  publication: Publication,
  hooks: WorkHooks,
): Promise<ImportResult> {
  const lock = tryLock(store, `fetch-${publication.id}`);
  if (!lock) {
    const message = `Another process is already fetching ${publication.id}. Wait for it to end.`;
    throw new TomscopeError("conflict", message);
  }
  // Always the same folder, so what a killed fetch left behind goes with the next one.
  const folder = path.join(store.directory, "downloads", publication.id);
  try {
    const earlier: ImportResult[] = [];
    const missing: Part[] = [];
    for (const part of publication.parts) {
      const receipt = await findReceipt(store.read, publication, part);
      if (receipt) earlier.push(receipt);
      else missing.push(part);
    }
    const added =
      missing.length > 0 ? await addParts(store, publication, missing, folder, hooks) : [];
    return combine(publication, [...earlier, ...added]);
  } finally {
    await rm(folder, { recursive: true, force: true }).finally(lock.release);
  }
}

export function performFetchJob(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<ImportResult> {
  return fetchPublished(store, findPublication(JSON.parse(job.requestJson).id), hooks);
}

/** Nothing is stored until every file has arrived and has been read to its end. */
async function addParts(
  store: Store,
  publication: Publication,
  parts: Part[],
  folder: string,
  { signal, onProgress }: WorkHooks,
): Promise<ImportResult[]> {
  function hooksFor(verb: string, part: Part): WorkHooks {
    const activity = `${verb} ${fileIn(folder, part.path).name}`;
    const index = parts.indexOf(part);
    return {
      signal,
      onProgress: (own) => onProgress(progressAmong(index, parts.length, { ...own, activity })),
    };
  }

  await mkdir(folder, { recursive: true });
  await gatherFiles(publication, parts, folder, { signal, onProgress });
  for (const part of parts) await readThrough(fileIn(folder, part.path), hooksFor("Reading", part));

  const results: ImportResult[] = [];
  for (const part of parts) {
    signal.throwIfAborted();
    const dataset = part.datasetName ? { name: part.datasetName, ...publication.terms } : undefined;
    const source = { ...fileIn(folder, part.path), dataset };
    const result = await importFile(store, source, hooksFor("Importing", part));
    await keepReceipt(store, publication, part, result);
    results.push(result);
  }
  return results;
}

async function readThrough(file: InputFile, { signal, onProgress }: WorkHooks): Promise<void> {
  let done = 0;
  try {
    for await (const _row of (await openFile(file)).rows) {
      signal.throwIfAborted();
      done += 1;
      onProgress({ activity: "Reading", done, total: null, unit: "rows" });
    }
  } catch (cause) {
    if (!isTomscopeError(cause)) throw cause;
    const message = `A file did not arrive as it was published, so nothing was stored. Try again, or check the mirror if you use one.\n${cause.message}`;
    throw new TomscopeError(cause.code, message, { cause });
  }
}

function combine({ id }: Publication, results: ImportResult[]): ImportResult {
  const datasets = results.flatMap((result) => result.datasets);
  return {
    file: id,
    format: results[0]?.format ?? "",
    alreadyStored: results.every((result) => result.alreadyStored),
    runs: results.flatMap((result) => result.runs),
    datasets: [...new Map(datasets.map((dataset) => [dataset.id, dataset])).values()],
    labels: 0,
    notices: [...new Set(results.flatMap((result) => result.notices))],
  };
}
