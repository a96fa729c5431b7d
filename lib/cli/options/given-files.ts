import type { InputFile } from "#lib/formats/format.ts";
import { amongOthers, planFiles } from "#lib/formats/plan.ts";
import { listFiles } from "#lib/formats/plan-folders.ts";
import { parseRequest, TomscopeError, toFailure } from "#lib/schema/errors.ts";
import { ReadingOptions } from "#lib/schema/reading.ts";
import { countOf } from "#lib/text/wording.ts";
import { EXIT_FAILED, printError, printNotice, progressPrinter } from "../terminal.ts";

const MAX_NAMES_LISTED = 20;

export function listSome(names: string[]): string {
  const rest = names.length - MAX_NAMES_LISTED;
  return names.slice(0, MAX_NAMES_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Does something with each file of these files and folders. One that fails stops no other. */
export async function forEachFile(
  paths: string[],
  options: ReadingOptions,
  action: (file: InputFile) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const reading = parseRequest(ReadingOptions, options);
  const { files, leftOut } = await listFiles(paths);
  if (leftOut.length > 0) printNotice(`Left out, as hidden or no data: ${listSome(leftOut)}`);
  if (files.length === 0) {
    const message = `There is no data file in ${listSome(paths)}. To read a file that was left out, give it alone.`;
    throw new TomscopeError("bad-file", message);
  }

  const given = files.map((file) => ({ ...file, ...reading }));
  const showProgress = progressPrinter();
  const plan = await planFiles(given, {
    onFile(done) {
      if (signal?.aborted) throw new TomscopeError("cancelled", "Stopped. Nothing was stored.");
      showProgress({ activity: "Pairing files", done, total: given.length, unit: "files" });
    },
  });

  const failed: string[] = [];
  for (const [done, { file }] of plan.entries()) {
    if (signal?.aborted) {
      throw new TomscopeError(
        "cancelled",
        `Stopped with ${countOf(plan.length - done, "file")} to go.`,
      );
    }
    await action(amongOthers(file, given)).catch((error: unknown) => {
      // No other file would fare better.
      if (toFailure(error).code === "store-unavailable") throw error;
      printError(error);
      failed.push(file.name);
      process.exitCode = EXIT_FAILED;
    });
  }
  if (failed.length > 0 && plan.length > 1) {
    printNotice(`${failed.length} of ${countOf(plan.length, "file")} failed: ${listSome(failed)}`);
  }
}
