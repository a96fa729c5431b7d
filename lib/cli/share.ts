import { Command } from "commander";
import { takeSnapshot, writeStaticPage } from "#lib/server/exports/share.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { runsOption } from "./options.ts";
import { printNotice, printResult } from "./terminal.ts";

export function shareCommand(): Command {
  return new Command("share")
    .description("write a read-only page that opens with no server")
    .requiredOption("--out <dir>", "the folder for index.html")
    .addOption(runsOption())
    .action(async ({ out, run }: { out: string; run: string[] }) => {
      const snapshot = await takeSnapshot(currentStore(), run);
      for (const { dataset, republishing } of snapshot.credits) {
        if (republishing !== "forbidden") continue;
        printNotice(
          `The authors of "${dataset}" do not allow republishing it. Keep this page private.`,
        );
      }
      printResult(await writeStaticPage(snapshot, out));
    });
}
