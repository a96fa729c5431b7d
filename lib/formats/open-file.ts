import { badFile } from "./faults.ts";
import type { FileRow, InputFile, OpenedFile } from "./format.ts";
import { openOwnRecords } from "./own-records.ts";
import { openPlainTable } from "./plain-table.ts";
import { type Format, Source } from "./source.ts";
import { openTomRlResults } from "./tom-rl-results.ts";

/** Asked in order; those that are not tables go first. What none claims is a plain table. */
const FORMATS: Format[] = [openOwnRecords, openTomRlResults];

/** Finds the file's format from its content. Nothing stays open unless the rows are being read. */
export async function openFile(file: InputFile): Promise<OpenedFile> {
  const opened = await openSource(await Source.open(file));
  return { ...opened, rows: atLeastOne(opened.rows, file) };
}

async function openSource(source: Source): Promise<OpenedFile> {
  for (const open of FORMATS) {
    const opened = await open(source);
    if (opened) return opened;
  }
  return openPlainTable(source);
}

async function* atLeastOne(rows: AsyncIterable<FileRow>, file: InputFile): AsyncIterable<FileRow> {
  let isEmpty = true;
  for await (const row of rows) {
    isEmpty = false;
    yield row;
  }
  if (isEmpty) throw badFile({ file }, "there is a header but no rows. Add at least one.");
}
