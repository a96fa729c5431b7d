import { ColumnFinder } from "./columns.ts";
import type { FileRow, OpenedFile } from "./format.ts";
import { Notices } from "./notices.ts";
import type { Source } from "./source.ts";
import { readRow } from "./table-row.ts";

/** Any table with a story and a question in each row. */
export async function openPlainTable(source: Source): Promise<OpenedFile> {
  const table = await source.table();
  const notices = new Notices();
  const finder = new ColumnFinder(notices);
  // A header names the columns once, whereas each JSON record names its own.
  const header = table.textOnly ? finder.find(table.columns, { file: source.file }) : null;

  async function* readRows(): AsyncGenerator<FileRow> {
    const withoutOutput = new Notices();
    let hasOutputs = false;
    for await (const record of table.records(source.file, notices)) {
      const columns = header ?? finder.find([...record.cells.keys()], record.place);
      const row = readRow(record, columns, source.stem, notices);
      if (row.calls.length > 0) hasOutputs = true;
      else {
        withoutOutput.count(
          record.place,
          "A row whose output is null or missing was read as a question only, and does not count towards accuracy",
        );
      }
      yield row;
    }
    if (hasOutputs) notices.list.push(...withoutOutput.list);
  }

  return {
    format: table.container,
    dataset: { name: source.stem, credit: null, licence: null },
    rows: readRows(),
    notices: notices.list,
  };
}
