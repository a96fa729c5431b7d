import { setTimeout as sleep } from "node:timers/promises";
import type { InputFile } from "#lib/formats/format.ts";
import { isPlainTable } from "#lib/formats/format-names.ts";
import { amongOthers, planFiles } from "#lib/formats/plan.ts";
import { outlineTable } from "#lib/formats/table/table-outline.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { PreviewRecord } from "#lib/schema/files/preview.ts";
import type { UploadedFile } from "#lib/schema/files/upload.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { importFile } from "./import-file.ts";
import { previewFile } from "./preview-file.ts";
import { WaitingFolder } from "./waiting-folder.ts";

const SAVE_MS = 300;
const SAVE_MS_PER_FILE = 0.5;
const READING_MS = { few: 1000, many: 400 };
const FEW_FILES = 10;

/** An upload's files as the readers take them, each with the entry that records how it went. */
type Entries = Map<InputFile, UploadedFile>;

/** Saves the entries now and then while the work changes them, so that the page can follow. */
async function workOn(
  folder: WaitingFolder,
  work: (entries: Entries) => Promise<void>,
): Promise<undefined> {
  const files = await folder.readFiles();
  const entries: Entries = new Map();
  for (const entry of files) {
    const { id, name, options } = entry;
    entries.set({ ...options, path: folder.pathOf(id), name, isUpload: true }, entry);
  }

  let isWorking = true;
  const working = work(entries).finally(() => {
    isWorking = false;
  });
  const ended = working.catch(() => {});
  while (isWorking) {
    await Promise.race([ended, sleep(SAVE_MS + files.length * SAVE_MS_PER_FILE)]);
    await folder.writeFiles(files);
  }
  await folder.writeFiles(files);
  await working;
}

function recordFailure(entry: UploadedFile, error: unknown): void {
  entry.status = "failed";
  entry.error = toFailure(error);
  const { remedy } = entry.error;
  if (!remedy) return;
  entry.remedies = [...entry.remedies.filter(({ option }) => option !== remedy.option), remedy];
}

async function previewEntry(
  store: Store,
  folder: WaitingFolder,
  { file, entry }: { file: InputFile; entry: UploadedFile },
  milliseconds: number,
): Promise<void> {
  // The entry changes only once its sample is there to be asked for.
  const next = { ...entry };
  let records: PreviewRecord[] = [];
  try {
    ({ preview: next.preview, records } = await previewFile(store, file, milliseconds));
    next.status = "ready";
  } catch (error) {
    recordFailure(next, error);
  }
  const mayBeMapped = next.preview === null || isPlainTable(next.preview.format);
  const outline = mayBeMapped ? await outlineTable(file).catch(() => null) : null;
  next.columnsKey = outline && contentId(outline.columns.map(({ name }) => name).sort());
  await folder.writeSample(entry.id, { records, outline });
  Object.assign(entry, next);
}

/** Pairs and previews the files that have not been read yet. */
export function previewUpload(
  store: Store,
  job: StoredJob,
  { signal, onProgress }: WorkHooks,
): Promise<undefined> {
  const folder = new WaitingFolder(store, job.id);

  function report(activity: string, done: number, total: number): void {
    signal.throwIfAborted();
    onProgress({ activity, done, total, unit: "files" });
  }

  return workOn(folder, async (entries) => {
    const given = [...entries.keys()];
    const only = given.filter((file) => entries.get(file)?.status === "reading");
    const onFile = (done: number): void => report("Pairing files", done, only.length);
    const plan = await planFiles(given, { only, onFile });
    for (const { file, companions } of plan) {
      for (const entry of companions.flatMap((companion) => entries.get(companion) ?? [])) {
        if (entry.status === "imported") continue;
        entry.status = "companion";
        entry.partOf = entries.get(file)?.id ?? null;
      }
    }

    const milliseconds = plan.length > FEW_FILES ? READING_MS.many : READING_MS.few;
    for (const [done, { file }] of plan.entries()) {
      report("Reading", done, plan.length);
      const entry = entries.get(file) as UploadedFile;
      await previewEntry(store, folder, { file: amongOthers(file, given), entry }, milliseconds);
    }
  });
}

/** Imports the queued files in order. One that fails does not stop the others. */
export function importQueued(store: Store, job: StoredJob, hooks: WorkHooks): Promise<undefined> {
  return workOn(new WaitingFolder(store, job.id), async (entries) => {
    const given = [...entries.keys()];
    for (const [file, entry] of entries) {
      if (entry.status !== "queued") continue;
      hooks.signal.throwIfAborted();
      hooks.onProgress({ activity: "Importing", done: 0, total: entry.bytes, unit: "bytes" });
      try {
        entry.imported = await importFile(store, amongOthers(file, given), hooks);
        entry.status = "imported";
      } catch (error) {
        hooks.signal.throwIfAborted();
        recordFailure(entry, error);
      }
    }
  });
}
