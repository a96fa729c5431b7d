import { Command } from "commander";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ImportResult } from "#lib/schema/job.ts";
import { type ImportSource, importFile } from "#lib/server/imports/import-file.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { encodingOption, inputFiles, type ReadingOptions, seedOption } from "./options.ts";
import {
  count,
  EXIT_FAILED,
  interruption,
  printError,
  printNotice,
  printResult,
  progressPrinter,
  writeData,
} from "./terminal.ts";

interface Options extends ReadingOptions {
  json?: boolean;
}

function describe({ file, alreadyStored, runs, datasets, labels }: ImportResult): string {
  return [
    `${file}: ${alreadyStored ? "already imported, nothing added" : "imported"}`,
    ...runs.map(({ id, name, traces }) => `  run ${id}  ${name}, ${count(traces, "trace")}`),
    ...datasets.map(({ id, name, items }) => `  dataset ${id}  ${name}, ${count(items, "item")}`),
    ...(labels > 0 ? [`  ${count(labels, "label revision")}`] : []),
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

export function importCommand(): Command {
  return new Command("import")
    .description("store datasets, runs or an archive; each file is stored whole or not at all")
    .argument("<files...>")
    .addOption(encodingOption())
    .addOption(seedOption())
    .option("--json", "print each file's result as a line of JSON")
    .action(async (files: string[], { json, ...reading }: Options) => {
      const signal = interruption();
      for (const file of inputFiles(files, reading)) {
        if (signal.aborted) break;
        try {
          const result = await importWithProgress(file, signal);
          if (json) await writeData(`${JSON.stringify(result)}\n`);
          else printResult(describe(result));
        } catch (error) {
          printError(error);
          process.exitCode = EXIT_FAILED;
        }
      }
    });
}
