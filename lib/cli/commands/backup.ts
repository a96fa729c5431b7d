import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { dataDirectory } from "#lib/server/paths.ts";
import { backUp } from "#lib/server/store/backup.ts";
import { storeFileIn } from "#lib/server/store/store.ts";
import { countOf } from "#lib/text/wording.ts";
import { printResult } from "../terminal.ts";

const HOW_TO_RESTORE = `
To restore, copy the file into an empty folder as tomscope.db, and name that folder with --data.`;

function toTarget(text: string): string {
  // Resolving drops the slash, and would make a file where a folder was meant.
  if (text.endsWith("/") || text.endsWith(path.sep)) {
    throw new InvalidArgumentError("Name a file, not a folder.");
  }
  return path.resolve(text);
}

export function backupCommand(): Command {
  return new Command("backup")
    .description("copy the whole store, also while the app runs")
    .argument("<file>", "a file that does not exist yet", toTarget)
    .addHelpText("after", HOW_TO_RESTORE)
    .action((target: string) => {
      // The store is not opened, since that would create or migrate it.
      const { runs, labelRevisions } = backUp(storeFileIn(dataDirectory()), target);
      const contents = `${countOf(runs, "run")}, ${countOf(labelRevisions, "label revision")}`;
      printResult(`Backed up to ${target} and verified: ${contents}.`);
    });
}
