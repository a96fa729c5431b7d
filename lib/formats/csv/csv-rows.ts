import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { sumBy } from "#lib/lists/sums.ts";
import { countLineBreaks, readText } from "../containers/text.ts";
import { badFile, type Place, recordTooLarge, tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import type { Notices } from "../notices.ts";
import type { GridRow } from "../table/grid.ts";

/** Spreadsheets and pandas read a quote in the middle of a cell as text, so we do too. */
export const CSV_OPTIONS = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
} satisfies Options;

/** The parser's size limit does not count delimiters, so an endless row of them needs its own. */
const MAX_DELIMITERS_IN_ROW = 4_000_000;

export interface CsvDialect {
  delimiter: string;
  /** Whether the file opens with Excel's `sep=` line, which Excel does not count as a row. */
  hasSepLine: boolean;
  /** Whether a space follows each delimiter, as people type it, and so is no part of the cell. */
  isSpaced: boolean;
}

/** Every row of the file but its empty lines. */
export async function* readCsvRows(
  file: InputFile,
  dialect: CsvDialect,
  notices: Notices,
): AsyncGenerator<GridRow> {
  let rowsParsed = 0;
  let breaksInCells = 0;
  let delimiters = 0;
  const rowsAbove = (): number => rowsParsed + parser.info.empty_lines;

  function here(): Place {
    const row = rowsAbove() + (dialect.hasSepLine ? 0 : 1);
    const line = rowsAbove() + breaksInCells + 1;
    return { file, spot: row === line ? `row ${row}` : `row ${row} (line ${line})` };
  }

  // Rows are numbered as they are parsed, since a parse error overtakes the rows still buffered.
  function toRow({ record, raw }: { record: string[]; raw: string }): GridRow {
    const place = here();
    if (record.some((cell) => ranPastItsRow(cell, raw))) throw unclosedQuote(place);
    if (holdsWholeRows(record, raw, dialect.delimiter)) {
      notices.count(
        place,
        "A quoted cell holds lines that look like rows of their own. If they are, its opening quote is a stray one: remove it, or quote the cell and double the quote",
      );
    }
    const index = rowsAbove();
    rowsParsed += 1;
    breaksInCells += sumBy(record, countLineBreaks);
    delimiters = 0;
    return { place, index, cells: record };
  }

  async function* boundedText(): AsyncGenerator<string> {
    for await (const text of readText(file)) {
      if (delimiters > MAX_DELIMITERS_IN_ROW) {
        throw tooLarge(here(), "this row has millions of cells. Check the file's line breaks.");
      }
      delimiters += text.split(dialect.delimiter).length - 1;
      yield text;
    }
  }

  const parser = parse({
    ...CSV_OPTIONS,
    delimiter: dialect.isSpaced ? [`${dialect.delimiter} `, dialect.delimiter] : dialect.delimiter,
    max_record_size: MAX_RECORD_BYTES,
    raw: true,
    skip_empty_lines: true,
    // The library's types do not know that `raw` changes what this hook is given.
    on_record: toRow as unknown as Options["on_record"],
  });
  try {
    // A failure on either side destroys the parser, and so surfaces while it is iterated.
    yield* pipeline(Readable.from(boundedText(), { highWaterMark: 1 }), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === "CSV_MAX_RECORD_SIZE" ? recordTooLarge(here()) : unclosedQuote(here());
  }
}

/** Read leniently, an unclosed quote swallows rows up to the next quote and keeps its own mark. */
function ranPastItsRow(cell: string, raw: string): boolean {
  if (!cell.startsWith('"') || !/[\r\n]/.test(cell)) return false;
  return !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

/** Two stray quotes make a valid cell of the rows between them. Prose has spaces after its commas. */
function holdsWholeRows(record: string[], raw: string, delimiter: string): boolean {
  const spansRows = (cell: string): boolean => cell.includes(delimiter) && /[\r\n]/.test(cell);
  if (record.length < 2 || !record.some(spansRows)) return false;
  const isRow = (line: string): boolean =>
    line.replaceAll(`${delimiter} `, delimiter === "\t" ? delimiter : " ").split(delimiter)
      .length >= record.length;
  return raw
    .split(/[\r\n]+/)
    .filter(Boolean)
    .every(isRow);
}

function unclosedQuote(place: Place): Error {
  return badFile(
    place,
    'a quote opens here and is not closed at the end of its cell. Close it, and double any quote inside the cell ("").',
  );
}
