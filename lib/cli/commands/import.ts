import { Command } from "commander";
import type { InputFile } from "#lib/formats/format.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import { type ImportSource, importFile } from "#lib/server/imports/import-file.ts";
import { previewFile } from "#lib/server/imports/preview-file.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { countOf } from "#lib/text/wording.ts";
import { type ReadingOptions, readingOptions } from "../options/common.ts";
import { forEachFile } from "../options/given-files.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "../terminal.ts";
import { describePreview } from "../text/preview.ts";

const PREVIEW_MS = 2000;

interface Options extends ReadingOptions {
  dryRun?: boolean;
  json?: boolean;
}

function describe({ file, alreadyStored, runs, datasets, labels }: ImportResult): string {
  if (runs.length + datasets.length + labels === 0 && !alreadyStored)
    return `${file}: nothing to store`;
  return [
    `${file}: ${alreadyStored ? "already imported, nothing added" : "imported"}`,
    ...runs.map(({ id, name, traces }) => `  run ${id}  ${name}, ${countOf(traces, "trace")}`),
    ...datasets.map(({ id, name, items }) => `  dataset ${id}  ${name}, ${countOf(items, "item")}`),
    ...(labels > 0 ? [`  ${countOf(labels, "label revision")}`] : []),
  ].join("\n");
}

export async function importWithProgress(
  file: ImportSource,
  signal: AbortSignal,
): Promise<ImportResult> {
  try {
    const hooks = { signal, onProgress: progressPrinter() };
    const result = await importFile(currentStore(), file, hooks);
    for (const notice of result.notices) printNotice(`${file.name}: ${notice}`);
    return result;
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new TomscopeError("cancelled", `Stopped. Nothing of ${file.name} was stored.`);
  }
}

async function printImport(file: InputFile, signal: AbortSignal, json?: boolean): Promise<void> {
  const result = await importWithProgress(file, signal);
  if (json) await writeData(`${JSON.stringify(result)}\n`);
  else printResult(describe(result));
}

async function printPreview(file: InputFile, json?: boolean): Promise<void> {
  const { preview, records } = await previewFile(currentStore(), file, PREVIEW_MS);
  if (json) await writeData(`${JSON.stringify({ file: file.name, ...preview, first: records })}\n`);
  else printResult(describePreview(file.name, preview, records[0]));
  for (const notice of preview.notices) printNotice(`${file.name}: ${notice}`);
}

export function importCommand(): Command {
  return readingOptions(new Command("import"))
    .description("store datasets, runs or an archive; each file is stored whole or not at all")
    .argument("<files...>", "files or folders")
    .option("--dry-run", "show what would be stored, and store nothing")
    .option("--json", "print each file's result as a line of JSON")
    .action(async (paths: string[], { json, dryRun, ...reading }: Options) => {
      if (dryRun) return forEachFile(paths, reading, (file) => printPreview(file, json));
      const signal = interruption();
      return forEachFile(paths, reading, (file) => printImport(file, signal, json), signal);
    });
}
