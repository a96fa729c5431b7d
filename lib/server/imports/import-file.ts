import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { isArchive } from "#lib/formats/archive/archive.ts";
import type { DatasetFacts, InputFile, OpenedFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import { NEEDS_RECHECK, queueRecheck, recheckOutdated } from "#lib/server/checking/recheck.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import type { Store } from "#lib/server/store/store.ts";
import { keepStories } from "#lib/story/story-cache.ts";
import { discardStaged } from "./discard-staged.ts";
import { waitForTurn } from "./import-lock.ts";
import { earlierImport, recordImport } from "./imported-files.ts";
import { type StagedArchive, stageArchive } from "./stage-archive.ts";
import { stageRows } from "./stage-rows.ts";
import { Staging } from "./staging.ts";

/** Enough for the usual benchmark, so that each run of a file finds its stories already read. */
const STORIES_KEPT = 1280;

export interface ImportSource extends InputFile {
  /** Takes the file's items in its own order, for a model to answer, and leaves its outputs out. */
  itemsOnly?: boolean;
  /** The dataset's name and terms, where they are known better than the file tells them. */
  dataset?: DatasetFacts;
}

async function hashBytes(file: InputFile, lead: unknown[], signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(lead));
  await pipeline(createReadStream(file.path), hash, { signal });
  return hash.digest("hex");
}

/** Covers all that the rows depend on. A seed counts only for a format that shuffles. */
export async function hashFile(
  file: ImportSource,
  opened: OpenedFile | null,
  signal: AbortSignal,
): Promise<string> {
  const { companions = [], circumstances = [] } = opened ?? {};
  const others: string[] = [];
  for (const other of companions) others.push(await hashBytes(other, [], signal));
  const lead = [file.encoding, file.itemsOnly, ...circumstances, ...others];
  return hashBytes(file, [...lead, ...settledBy(file)], signal);
}

/** Only the options that were given, so that a file given without any keeps its hash. */
function settledBy({ map = {}, sheet, delimiter, model, headerless }: InputFile): unknown[] {
  const columns = Object.entries(map).map(([field, column]) => [`map ${field}`, column]);
  const options = [...columns.sort(), ...Object.entries({ sheet, delimiter, model, headerless })];
  return options.filter(([, value]) => value !== undefined);
}

async function storeFile(
  store: Store,
  source: ImportSource,
  hooks: WorkHooks,
): Promise<ImportResult> {
  const { signal, onProgress } = hooks;
  let total: number | null = null;
  const file: ImportSource = {
    ...source,
    onBytes: (done) => onProgress({ activity: "Importing", done, total, unit: "bytes" }),
  };
  const opened = (await isArchive(source)) ? null : await openFile(file);
  if (opened && source.dataset) opened.dataset = source.dataset;
  total = (await stat(file.path)).size;
  const fileId = await hashFile(file, opened, signal);

  const lock = await waitForTurn(store, hooks);
  try {
    await discardStaged(store);
    const earlier = await earlierImport(store.read, fileId);
    if (earlier) return { ...earlier, file: file.name };

    const staging = new Staging(store, hooks);
    const about = { fileId, fileName: file.name, itemsOnly: file.itemsOnly, signal };
    const { finish, mergeLabels }: StagedArchive = opened
      ? { finish: await stageRows(staging, store.read, opened, about) }
      : await stageArchive(staging, store, file, signal);
    signal.throwIfAborted();
    const published = await staging.publish(async (tx) => {
      const result = { file: file.name, ...(await finish(tx)) };
      if (!mergeLabels) await recordImport(tx, fileId, result, staging.keptRuns);
      return result;
    });
    if (!mergeLabels) return published;
    // A stop is not heeded from here on. After a crash the file is unrecorded, and is read again.
    const result = { ...published, labels: published.labels + (await mergeLabels()) };
    await store.write((tx) => recordImport(tx, fileId, result, staging.keptRuns));
    return result;
  } finally {
    await discardStaged(store).finally(lock.release);
  }
}

/** Stores all of a file or none of it. A file that was imported before adds nothing. */
export async function importFile(
  store: Store,
  source: ImportSource,
  hooks: WorkHooks,
): Promise<ImportResult> {
  keepHeapSmall();
  keepStories(STORIES_KEPT);
  const imported = await storeFile(store, source, hooks);
  try {
    // Runs that gained traces, or that joined a dataset which has a convention of its own.
    await recheckOutdated(store, hooks, NEEDS_RECHECK);
  } catch (error) {
    if (!hooks.signal.aborted) throw error;
    // The file is stored by now, so a stop only leaves the checking to the server.
    await store.write(queueRecheck);
  }
  return imported;
}
