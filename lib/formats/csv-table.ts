import { parse } from "csv-parse/sync";
import { isKnownColumn } from "./columns.ts";
import { CSV_OPTIONS, type CsvDialect, type CsvRow, readCsvRows } from "./csv-rows.ts";
import { badFile, MAX_COLUMNS, quote, tooLarge } from "./faults.ts";
import type { InputFile } from "./format.ts";
import type { Notices } from "./notices.ts";
import type { Table, TableRecord } from "./table.ts";
import { isBlank } from "./text.ts";

export const DELIMITERS = [",", "\t", ";"];
export const SEP_LINE = /^"?sep=([^"\r\n])"?[\r\n]/i;
const ROWS_SEARCHED_FOR_HEADER = 50;

interface Header extends CsvDialect {
  /** How many rows lie above it. */
  index: number;
  /** Up to the last column that has a name. */
  names: string[];
}

/** Any text can be read as a table, if only of one column, so this comes last among containers. */
export function openCsvTable(file: InputFile, firstText: string): Table {
  const header = findHeader(firstText);
  if (!header) {
    throw badFile(
      { file },
      'found no header row. Start the file with column names such as "story,question", and close every quote.',
    );
  }
  checkHeader(file, header);
  return {
    container: header.delimiter === "\t" ? "tsv" : "csv",
    textOnly: true,
    columns: header.names.filter((name) => name !== ""),
    records: (input, notices) => readRecords(input, header, notices),
  };
}

/** The header settles the delimiter: it is the first row that splits into names that we know. */
function findHeader(firstText: string): Header | undefined {
  const stated = SEP_LINE.exec(firstText)?.[1];
  const hasSepLine = stated !== undefined;
  const candidates = (hasSepLine ? [stated] : DELIMITERS)
    .flatMap((delimiter) =>
      firstRows(firstText, delimiter).map((cells, index, rows) => ({
        delimiter,
        hasSepLine,
        isSpaced: isSpaced(cells) && isSpaced(rows[index + 1] ?? []),
        index,
        names: namesOf(cells),
      })),
    )
    .filter(({ index, names }) => names.length > 0 && !(hasSepLine && index === 0))
    .sort((a, b) => a.index - b.index || b.names.length - a.names.length);
  return (
    candidates.find(({ names }) => names.some(isStory) && names.some(isQuestion)) ??
    candidates.find(({ names }) => names.filter((name) => isKnownColumn(name)).length > 1) ??
    candidates[0]
  );
}

/** Most cells rather than all, since quoted ones tend to go without the space. */
function isSpaced([, ...cells]: string[]): boolean {
  return cells.filter((cell) => cell.startsWith(" ")).length > cells.length / 2;
}

function isStory(name: string): boolean {
  return isKnownColumn(name, ["story"]);
}

function isQuestion(name: string): boolean {
  return isKnownColumn(name, ["question"]);
}

export function firstRows(text: string, delimiter: string): string[][] {
  // The text may stop in the middle of a cell. Real faults are reported when the rows are read.
  const options = { delimiter, to: ROWS_SEARCHED_FOR_HEADER, skip_records_with_error: true };
  return parse(text, { ...CSV_OPTIONS, ...options });
}

function namesOf(cells: string[]): string[] {
  const names = cells.map(nameOf);
  return names.slice(0, names.findLastIndex((name) => name !== "") + 1);
}

/** Quotes survive parsing where a space or a byte order mark comes before them. */
function nameOf(cell: string): string {
  return cell.trim().replace(/^"(.*)"$/, "$1");
}

async function* readRecords(
  file: InputFile,
  header: Header,
  notices: Notices,
): AsyncGenerator<TableRecord> {
  for await (const row of readCsvRows(file, header)) {
    const { index } = row;
    const isSepLine = header.hasSepLine && index === 0;
    if (isSepLine || index === header.index || row.cells.every(isBlank)) continue;
    if (index < header.index) notices.count(row.place, "Text above the header was skipped");
    else if (repeatsHeader(row, header)) notices.count(row.place, "A repeated header was skipped");
    else yield toRecord(row, header);
  }
}

function checkHeader(file: InputFile, { names, index: rowsAbove, hasSepLine }: Header): void {
  const place = { file, spot: `row ${hasSepLine ? rowsAbove : rowsAbove + 1}` };
  if (names.length > MAX_COLUMNS) {
    throw tooLarge(place, `there are more than ${MAX_COLUMNS} columns. Remove some.`);
  }
  const repeated = names.find((name, index) => name !== "" && names.indexOf(name) < index);
  if (repeated) throw badFile(place, `two columns are named ${quote(repeated)}. Rename one.`);
}

function repeatsHeader({ cells }: CsvRow, { names }: Header): boolean {
  return names.every((name, index) => nameOf(cells[index] ?? "") === name);
}

function toRecord({ place, cells }: CsvRow, { names, delimiter }: Header): TableRecord {
  const sizes = `the header has ${names.length} columns but this row has ${cells.length}`;
  if (cells.length < names.length) {
    throw badFile(place, `${sizes}. Add the missing cells, or quote a cell that has line breaks.`);
  }
  if (!cells.slice(names.length).every(isBlank)) {
    throw badFile(
      place,
      `${sizes}. Quote any cell that holds ${quote(delimiter)}, or name the extra column.`,
    );
  }
  const named = new Map<string, unknown>();
  for (const [index, name] of names.entries()) {
    const cell = cells[index] ?? "";
    if (name !== "") named.set(name, cell);
    else if (!isBlank(cell)) named.set(`column ${index + 1}`, cell);
  }
  return { place, cells: named };
}
