import { isBlank } from "../containers/text.ts";
import { badFile, quote, tooManyColumns } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_COLUMNS } from "../limits.ts";
import type { Notices } from "../notices.ts";
import type { GridRow } from "./grid.ts";
import { type Header, NO_HEADER, nameOf, readsLikeRecord, unnamedColumn } from "./grid-header.ts";
import type { Table, TableRecord } from "./table.ts";

const HEADERLESS_ADVICE =
  "If there is no header, add --headerless, and map columns by number, as in --map story=1,question=2.";

/** The rows below a header, with their cells under its names. */
export function tableUnder(header: Header): Table {
  const { grid, names, index } = header;
  if (names.length > MAX_COLUMNS) throw tooManyColumns(grid.placeOf(index));
  const repeated = names.find((name, at) => name !== "" && names.indexOf(name) < at);
  if (repeated && readsLikeRecord(header)) {
    const cause = `this row reads like a record, not a header. ${HEADERLESS_ADVICE}`;
    throw badFile(grid.placeOf(index), cause, { option: "headerless", candidates: [] });
  }
  if (repeated) {
    throw badFile(grid.placeOf(index), `two columns are named ${quote(repeated)}. Rename one.`);
  }
  return {
    container: grid.container,
    textOnly: true,
    columns: names.filter((name) => name !== ""),
    ...(readsLikeRecord(header) && {
      headerDoubt: `The row that was taken for the header reads like a record. ${HEADERLESS_ADVICE}`,
    }),
    records: (file, notices) => readRecords(file, header, notices),
  };
}

async function* readRecords(
  file: InputFile,
  header: Header,
  notices: Notices,
): AsyncGenerator<TableRecord> {
  const start = header.index === NO_HEADER ? 0 : header.index;
  for await (const row of header.grid.rows(file, notices, start)) {
    if (row.index === header.index || row.cells.every(isBlank)) continue;
    if (row.index < header.index) notices.count(row.place, "Text above the header was skipped");
    else if (repeatsHeader(row, header)) notices.count(row.place, "A repeated header was skipped");
    else yield toRecord(row, header);
  }
}

function repeatsHeader({ cells }: GridRow, { names }: Header): boolean {
  return names.every((name, index) => nameOf(cells[index] ?? "") === name);
}

function toRecord(row: GridRow, { names, grid }: Header): TableRecord {
  if (grid.delimiter !== undefined) requireWidth(row, names.length, grid.delimiter);
  const named = new Map<string, unknown>();
  for (let index = 0; index < Math.max(names.length, row.cells.length); index += 1) {
    const name = names[index];
    const cell = row.cells[index] ?? "";
    if (name) named.set(name, cell);
    else if (!isBlank(cell)) named.set(unnamedColumn(index), cell);
  }
  return { place: row.place, cells: named };
}

function requireWidth({ place, cells }: GridRow, width: number, delimiter: string): void {
  const sizes = `the header has ${width} columns but this row has ${cells.length}`;
  if (cells.length < width) {
    throw badFile(place, `${sizes}. Add the missing cells, or quote a cell that has line breaks.`);
  }
  if (!cells.slice(width).every(isBlank)) {
    throw badFile(
      place,
      `${sizes}. Quote any cell that holds ${quote(delimiter)}, or name the extra column.`,
    );
  }
}
