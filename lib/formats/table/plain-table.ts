import { distinctName } from "../companions.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { mapPastCategory } from "./category-column.ts";
import { withMessagesParsed } from "./chat-cells.ts";
import { ColumnFinder } from "./column-finder.ts";
import { settleMap } from "./column-map.ts";
import type { Columns } from "./columns.ts";
import { likelyOutputs, unreadOutputsNotice } from "./likely-outputs.ts";
import { liftPaths } from "./nested-cells.ts";
import type { TableRecord } from "./table.ts";
import { readRow } from "./table-row.ts";

const PYTHON_NAN = new Set<unknown>(["NaN", "nan"]);

/** Any table with a story and a question, or a prompt, in each row. */
export async function openPlainTable(source: Source): Promise<OpenedFile> {
  const { file } = source;
  const name = distinctName(file);
  const table = await source.table();
  const notices = new Notices();
  const map = await mapPastCategory(source, await settleMap(file, table, notices), notices);
  const first = await source.firstRecord();
  const outputs = first ? likelyOutputs(first) : [];
  // One file can give several runs, by its sheets or by its columns of outputs.
  const outputColumn = outputs.length > 1 ? map.output : undefined;
  const runName = [name, file.sheet, outputColumn].filter(Boolean).join(" · ");
  if (table.headerDoubt) notices.add(table.headerDoubt);
  const finder = new ColumnFinder(notices, map);
  // A header names the columns once, whereas each JSON record names its own.
  const header = table.textOnly ? finder.find(table.columns, { file }, table.headerDoubt) : null;

  async function* readRows(): AsyncGenerator<FileRow> {
    const withoutOutput = new Notices();
    let hasOutputs = false;
    for await (const record of table.records(file, notices)) {
      const columns = header ?? finder.find([...record.cells.keys()], record.place);
      if (table.textOnly) restoreValues(record, columns, notices);
      liftPaths(record, Object.values(map));
      const row = readRow(record, columns, runName, notices);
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
    else if (outputs.length > 0 && map.output === undefined) {
      notices.add(unreadOutputsNotice(outputs));
    }
  }

  return {
    format: table.container,
    dataset: { name, credit: null, licence: null },
    rows: readRows(),
    notices: notices.list,
  };
}

/** Undoes what Python does to messages and missing values when it writes them as text. */
function restoreValues({ cells, place }: TableRecord, columns: Columns, notices: Notices): void {
  for (const [name, cell] of cells) {
    if (name === columns.prompt || name === columns.output) {
      cells.set(name, withMessagesParsed(cell));
    } else if (PYTHON_NAN.has(cell) && name !== columns.story && name !== columns.question) {
      cells.set(name, "");
      notices.count(place, "A cell that says only NaN was read as empty");
    }
  }
}
