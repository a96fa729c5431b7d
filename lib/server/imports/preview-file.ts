import { isArchive } from "#lib/formats/archive/archive.ts";
import type { InputFile, OpenedFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { glanceAtArchive, glanceAtRows } from "#lib/formats/preview.ts";
import type { Preview, PreviewRecord } from "#lib/schema/files/preview.ts";
import type { Store } from "#lib/server/store/store.ts";
import { hashFile } from "./import-file.ts";
import { earlierImport } from "./imported-files.ts";

const HASH_MS = 3000;

async function isStored(
  store: Store,
  file: InputFile,
  opened: OpenedFile | null,
): Promise<boolean | null> {
  if (!(await store.read.importedFile.findFirst({ select: { id: true } }))) return false;
  const patience = AbortSignal.timeout(HASH_MS);
  try {
    const id = await hashFile(file, opened, patience);
    return (await earlierImport(store.read, id)) !== null;
  } catch (error) {
    if (patience.aborted) return null;
    throw error;
  }
}

/** Reads a file for about so long, and stores nothing. A fault in that part is thrown. */
export async function previewFile(
  store: Store,
  file: InputFile,
  milliseconds: number,
): Promise<{ preview: Preview; records: PreviewRecord[] }> {
  const opened = (await isArchive(file)) ? null : await openFile(file);
  const { preview, records } = opened
    ? await glanceAtRows(opened, milliseconds)
    : await glanceAtArchive(file, milliseconds);
  return { preview: { ...preview, alreadyStored: await isStored(store, file, opened) }, records };
}
