import { Command, Option } from "commander";
import { isArchive, readArchive } from "#lib/formats/archive/archive.ts";
import type { FileRow, InputFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { DatasetTally } from "#lib/query/figures/dataset-tally.ts";
import { RunTally } from "#lib/query/figures/run-tally.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import type { Row } from "#lib/schema/row.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import { countOf } from "#lib/text/wording.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { storyKey } from "#lib/trace/item-keys.ts";
import { type ReadingOptions, readingOptions } from "../options/common.ts";
import { forEachFile } from "../options/given-files.ts";
import { printNotice, printResult, writeData } from "../terminal.ts";
import { auditLines, describeRun, section } from "../text/report.ts";

interface Options extends ReadingOptions {
  json?: boolean;
  convention?: ConventionName;
}

interface RowToCheck extends Row, Pick<FileRow, "runName"> {
  /** The one that its dataset was given. Only an archive records it. */
  convention?: ConventionName | null;
}

async function* archivedTraces(file: InputFile): AsyncIterable<RowToCheck> {
  const conventions = new Map<string, ConventionName | null>();
  const runs = new Map<string, Pick<RowToCheck, "runName" | "convention">>();
  for await (const entry of readArchive(file)) {
    if (entry.kind === "dataset") conventions.set(entry.id, entry.convention);
    if (entry.kind === "run") {
      const runName = `${entry.name} (${entry.id})`;
      runs.set(entry.id, { runName, convention: conventions.get(entry.dataset) });
    }
    if (entry.kind === "trace") yield { ...entry, runName: null, ...runs.get(entry.run) };
  }
}

async function* rowsOf(file: InputFile): AsyncIterable<RowToCheck> {
  if (await isArchive(file)) {
    yield* archivedTraces(file);
    return;
  }
  const opened = await openFile(file);
  yield* opened.rows;
  for (const notice of opened.notices) printNotice(`${file.name}: ${notice}`);
}

async function printRecords(file: InputFile, convention?: ConventionName): Promise<void> {
  for await (const row of rowsOf(file)) {
    await writeData(`${JSON.stringify(checkRow(row, convention ?? row.convention))}\n`);
  }
}

async function printSummary(file: InputFile, convention?: ConventionName): Promise<void> {
  const dataset = new DatasetTally();
  const runs = new Map<string, RunTally>();
  for await (const row of rowsOf(file)) {
    const story = storyKey(row.story);
    const record = checkRow(row, convention ?? row.convention);
    dataset.add(story, record);
    if (row.runName === null || record.outcome === null) continue;
    const tally = runs.get(row.runName) ?? new RunTally();
    runs.set(row.runName, tally);
    tally.add(story, record);
  }

  const audit = dataset.audit();
  const { n: rows, stories: clusters } = audit.derived;
  const families =
    clusters < dataset.stories ? ` in ${countOf(clusters, "family", "families")}` : "";
  const size = `${countOf(rows, "row")}, ${countOf(dataset.stories, "story", "stories")}${families}`;
  printResult(section(`${file.name}: ${size}`, auditLines(audit)));
  for (const [name, tally] of runs) printResult(`\n${describeRun(name, tally.summary([]))}`);
}

export function checkCommand(): Command {
  return readingOptions(new Command("check"))
    .description("read, grade and check files, storing nothing")
    .argument("<files...>", "files or folders")
    .option("--json", "print a record for each row, one a line, instead of a summary")
    .addOption(
      new Option("--convention <name>", "instead of the one that each story suggests").choices(
        ConventionName.options,
      ),
    )
    .action((paths: string[], { json, convention, ...reading }: Options) => {
      keepHeapSmall();
      const print = json ? printRecords : printSummary;
      return forEachFile(paths, reading, (file) => print(file, convention));
    });
}
