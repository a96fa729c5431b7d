import { parse } from "csv-parse/sync";
import { TomscopeError } from "#lib/schema/errors.ts";
import { isBlank } from "../containers/text.ts";
import { badFile, quote } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { isKnownColumn } from "../table/columns.ts";
import { type Grid, ROWS_SEARCHED_FOR_HEADER } from "../table/grid.ts";
import { doubtOf, findHeader, type Header } from "../table/grid-header.ts";
import { tableUnder } from "../table/grid-table.ts";
import type { Table } from "../table/table.ts";
import { CSV_OPTIONS, readCsvRows } from "./csv-rows.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const SEP_LINE = /^"?sep=([^"\r\n])"?[\r\n]/i;
/** A tab is hard to type and to see. */
const TAB_NAME = "tab";
const PUNCTUATION = /[^\p{L}\p{N}_"]/gu;

/** The text as each possible delimiter would cut it. */
export function csvGrids(file: InputFile, firstText: string): Grid[] {
  const stated = SEP_LINE.exec(firstText)?.[1];
  const settled = file.delimiter === undefined ? stated : delimiterNamed(file.delimiter);
  const delimiters = settled === undefined ? DELIMITERS : [settled];
  return delimiters.map((delimiter) => csvGrid(file, firstText, delimiter, stated !== undefined));
}

/** Any text can be read as a table, if only of one column, so this comes last among containers. */
export function openCsvTable(file: InputFile, grids: Grid[]): Table {
  const headers = grids.flatMap((grid) => findHeader(grid, file) ?? []).sort(byLikelihood);
  const [header] = headers;
  if (!header) {
    throw badFile(
      { file },
      'found no header row. Start the file with column names such as "story,question", and close every quote.',
    );
  }
  if (header.names.length === 1) refuseOtherDelimiter(file, header);
  else {
    const alike = headers.filter((other) => byLikelihood(header, other) === 0);
    if (alike.length > 1) throw ambiguousDelimiter(file, alike);
  }
  return tableUnder(header);
}

function csvGrid(file: InputFile, text: string, delimiter: string, hasSepLine: boolean): Grid {
  // The text may stop in the middle of a cell. Real faults are reported when the rows are read.
  const options = { delimiter, to: ROWS_SEARCHED_FOR_HEADER, skip_records_with_error: true };
  const firstRows: string[][] = parse(text, { ...CSV_OPTIONS, ...options });
  if (hasSepLine) firstRows[0] = [];
  return {
    container: delimiter === "\t" ? "tsv" : "csv",
    delimiter,
    firstRows,
    placeOf: (index) => ({ file, spot: `row ${hasSepLine ? index : index + 1}` }),
    async *rows(input, notices, start) {
      const isSpaced = [start, start + 1].every((index) => hasSpaces(firstRows[index] ?? []));
      for await (const row of readCsvRows(input, { delimiter, hasSepLine, isSpaced }, notices)) {
        if (!hasSepLine || row.index > 0) yield row;
      }
    },
  };
}

/** Most cells rather than all, since quoted ones tend to go without the space. */
function hasSpaces([, ...cells]: string[]): boolean {
  return cells.filter((cell) => cell.startsWith(" ")).length > cells.length / 2;
}

/** The header settles the delimiter. Where its names do not, the rows below it do. */
function byLikelihood(a: Header, b: Header): number {
  const isSplit = ({ names }: Header): number => Number(names.length > 1);
  return (
    doubtOf(a) - doubtOf(b) ||
    isSplit(b) - isSplit(a) ||
    evenness(b) - evenness(a) ||
    a.index - b.index
  );
}

/** The share of the rows below the header that have as many cells as it has. */
function evenness({ grid, index }: Header): number {
  const [header, ...rows] = grid.firstRows
    .slice(Math.max(index, 0))
    .filter((cells) => !cells.every(isBlank));
  return rows.filter(({ length }) => length === header?.length).length / (rows.length || 1);
}

function ambiguousDelimiter(file: InputFile, headers: Header[]): Error {
  const candidates = headers.map(({ grid }) => nameOfDelimiter(grid.delimiter ?? ""));
  return badFile(
    { file },
    `the cells could be divided by ${candidates.map(quote).join(" or by ")}. Say which with --delimiter.`,
    { option: "delimiter", candidates },
  );
}

/** A header of one column may be that of several, divided by something that was not tried. */
function refuseOtherDelimiter(file: InputFile, { names: [name = ""], sign }: Header): void {
  if (sign !== "width") return;
  const marks = [...new Set(name.match(PUNCTUATION))];
  const found = marks.find(
    (mark) => name.split(mark).filter((part) => isKnownColumn(part)).length > 1,
  );
  if (found === undefined) return;
  const candidate = nameOfDelimiter(found);
  throw badFile(
    { file },
    `the header seems to be divided by ${quote(candidate)}. If it is, add --delimiter ${quote(candidate)}.`,
    { option: "delimiter", candidates: [candidate] },
  );
}

function delimiterNamed(name: string): string {
  if (name.toLowerCase() === TAB_NAME || name === "\\t") return "\t";
  if (!/["\r\n]/.test(name)) return name;
  throw new TomscopeError(
    "invalid-request",
    'A quote or a line break cannot divide cells. Give --delimiter a character such as ";".',
  );
}

function nameOfDelimiter(delimiter: string): string {
  return delimiter === "\t" ? TAB_NAME : delimiter;
}
