import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  EXPORT_RECORD_FILE,
  type ExportPrecision,
  ExportRecord,
} from "#lib/schema/training/exported-model.ts";
import { withDraftFolder } from "../draft-folder.ts";
import { runTrainerModule } from "./run-module.ts";

export interface ExportRequest {
  /** A Hugging Face id or a local folder. */
  model: string;
  out: string;
  precisions: readonly ExportPrecision[];
  signal?: AbortSignal;
  /** Fills the empty folder, where there is more to do than `writeExport` does. */
  write?: (folder: string, request: ExportRequest) => Promise<ExportRecord>;
}

/** Has Python write the graphs and the settings into an empty folder. */
export async function writeExport(folder: string, request: ExportRequest): Promise<ExportRecord> {
  // Joined with "=", so that a value that starts with a dash is not read as an option.
  const args = [
    `--model=${request.model}`,
    `--out=${folder}`,
    ...[...new Set(request.precisions)].map((precision) => `--precision=${precision}`),
  ];
  return ExportRecord.parse(await runTrainerModule("export", args, request.signal));
}

export function saveExportRecord(folder: string, record: ExportRecord): Promise<void> {
  return writeFile(path.join(folder, EXPORT_RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
}

/** Turns a PyTorch model into a folder for Transformers.js. A failure leaves `out` as it was. */
export async function exportModel(request: ExportRequest): Promise<ExportRecord> {
  const out = existsSync(request.out) ? await realpath(request.out) : path.resolve(request.out);
  await requireReplaceable(out);

  return withDraftFolder(out, async (draft) => {
    const record = await (request.write ?? writeExport)(draft, request);
    await saveExportRecord(draft, record);

    // Minutes have passed since the first check.
    await requireReplaceable(out);
    await replaceFolder(out, draft);
    return record;
  });
}

async function requireReplaceable(out: string): Promise<void> {
  if (!existsSync(out)) return;
  if ((await stat(out)).isDirectory()) {
    const names = await readdir(out);
    if (names.length === 0 || names.includes(EXPORT_RECORD_FILE)) return;
  }
  throw new TomscopeError(
    "conflict",
    `${out} is neither an empty folder nor an earlier export. Choose another --out.`,
  );
}

/** Files that someone put beside an earlier export, such as a model card, are kept. */
async function replaceFolder(out: string, draft: string): Promise<void> {
  const earlier = `${out}.replaced-${process.pid}`;
  await mkdir(out, { recursive: true });
  await rename(out, earlier);
  await rename(draft, out);
  for (const name of await readdir(earlier)) {
    const kept = path.join(out, name);
    if (!existsSync(kept)) await rename(path.join(earlier, name), kept);
  }
  await rm(earlier, { recursive: true });
}
