import { Command } from "commander";
import { isArchive, readArchive } from "#lib/formats/archive.ts";
import type { FileRow, InputFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { RunTally } from "#lib/query/run-tally.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { storyKey } from "#lib/trace/item-keys.ts";
import { encodingOption, inputFiles, type ReadingOptions, seedOption } from "./options.ts";
import {
  count,
  describeAccuracy,
  EXIT_FAILED,
  printError,
  printNotice,
  printResult,
  writeData,
} from "./terminal.ts";

interface Options extends ReadingOptions {
  json?: boolean;
}

async function* rowsOf(file: InputFile): AsyncIterable<Row & Pick<FileRow, "runName">> {
  if (await isArchive(file)) {
    const names = new Map<string, string>();
    for await (const entry of readArchive(file)) {
      if (entry.kind === "run") names.set(entry.id, `${entry.name} (${entry.id})`);
      if (entry.kind === "trace") yield { ...entry, runName: names.get(entry.run) ?? null };
    }
    return;
  }
  const opened = await openFile(file);
  yield* opened.rows;
  for (const notice of opened.notices) printNotice(`${file.name}: ${notice}`);
}

async function printRecords(file: InputFile): Promise<void> {
  for await (const row of rowsOf(file)) await writeData(`${JSON.stringify(checkRow(row))}\n`);
}

async function printSummary(file: InputFile): Promise<void> {
  const runs = new Map<string, RunTally>();
  const stories = new Set<string>();
  let rows = 0;
  for await (const row of rowsOf(file)) {
    const story = storyKey(row.story);
    stories.add(story);
    rows += 1;
    const record = checkRow(row);
    if (row.runName === null || record.outcome === null) continue;
    const tally = runs.get(row.runName) ?? new RunTally();
    runs.set(row.runName, tally);
    tally.add(story, record);
  }

  printResult(`${file.name}: ${count(rows, "row")}, ${count(stories.size, "story", "stories")}`);
  for (const [name, tally] of runs) {
    const { accuracy, outcomes } = tally.summary([]);
    printResult(
      `  ${name}: ${describeAccuracy(accuracy)}, ${outcomes["no-answer"]} with no answer`,
    );
  }
}

export function checkCommand(): Command {
  return new Command("check")
    .description("read and grade files, storing nothing")
    .argument("<files...>")
    .option("--json", "print a record for each row, one a line, instead of a summary")
    .addOption(encodingOption())
    .addOption(seedOption())
    .action(async (files: string[], { json, ...reading }: Options) => {
      for (const file of inputFiles(files, reading)) {
        try {
          await (json ? printRecords : printSummary)(file);
        } catch (error) {
          printError(error);
          process.exitCode = EXIT_FAILED;
        }
      }
    });
}
