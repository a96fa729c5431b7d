import { Command, Option } from "commander";
import { archiveJsonSchema } from "#lib/formats/archive/archive-entry.ts";
import { ExportFormat } from "#lib/schema/files/export.ts";
import { StudyExportFormat } from "#lib/schema/study/study-results.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { exportStudy } from "#lib/server/studies/results/export-study.ts";
import { runsOption } from "../options/common.ts";
import { writeData } from "../terminal.ts";

const FORMATS = [...new Set([...ExportFormat.options, ...StudyExportFormat.options])];

interface ExportOptions {
  run: string[];
  study?: string;
  schema?: true;
  format: ExportFormat | StudyExportFormat;
}

function piecesOf(
  { run, study, format }: ExportOptions,
  command: Command,
): Promise<AsyncIterable<string>> {
  if (study === undefined) {
    if (format === "stepwise") command.error("--format stepwise needs --study.");
    return exportStore(currentStore(), { run, format });
  }
  if (format === "archive") command.error("An archive holds every study. Leave out --study.");
  return exportStudy(currentStore().read, study, format);
}

export function exportCommand(): Command {
  return new Command("export")
    .description("print records with their labels, or an archive that `import` restores")
    .addOption(runsOption())
    .addOption(new Option("--study <id>", "only this study's traces and labels").conflicts("run"))
    .addOption(new Option("--format <name>").choices(FORMATS).default("jsonl"))
    .addOption(
      new Option("--schema", "print the JSON Schema of an archive's lines").conflicts([
        "run",
        "study",
      ]),
    )
    .action(async (options: ExportOptions, command: Command) => {
      if (options.schema) return writeData(`${JSON.stringify(archiveJsonSchema(), null, 2)}\n`);
      for await (const piece of await piecesOf(options, command)) await writeData(piece);
    });
}
