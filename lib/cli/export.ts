import { Command, Option } from "commander";
import { ExportFormat, type ExportRequest } from "#lib/schema/export.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { runsOption } from "./options.ts";
import { writeData } from "./terminal.ts";

export function exportCommand(): Command {
  return new Command("export")
    .description("print records with their labels, or an archive that `import` restores")
    .addOption(runsOption())
    .addOption(new Option("--format <name>").choices(ExportFormat.options).default("jsonl"))
    .action(async (request: ExportRequest) => {
      for await (const piece of await exportStore(currentStore(), request)) await writeData(piece);
    });
}
