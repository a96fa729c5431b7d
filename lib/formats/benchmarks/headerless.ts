import type { CsvDialect, CsvRow } from "../csv-rows.ts";
import { readCsvRows } from "../csv-rows.ts";
import { DELIMITERS, firstRows, SEP_LINE } from "../csv-table.ts";
import { badFile, type Place } from "../faults.ts";
import type { InputFile } from "../format.ts";
import type { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { isBlank } from "../text.ts";

/** Enough for some ten rows. Every text file is tried, so it is kept short. */
const SAMPLE_LENGTH = 16_000;

/** A table without a header, whose columns are known by their positions. */
export interface Headerless {
  /** The rows near its start that have the expected shape. */
  sample: string[][];
  rows(notices: Notices): AsyncGenerator<CsvRow>;
}

/** `null` unless the first row with more than one cell, which no title has, has the shape. */
export async function openHeaderless(
  source: Source,
  hasShape: (cells: string[]) => boolean,
): Promise<Headerless | null> {
  const text = (await source.firstText()).slice(0, SAMPLE_LENGTH);
  if (/^\s*[[{]/.test(text)) return null;
  const hasSepLine = SEP_LINE.test(text);
  for (const delimiter of DELIMITERS) {
    const rows = firstRows(text, delimiter).map(tidy);
    const start = rows.findIndex((cells, index) => cells.length > 1 && !(hasSepLine && !index));
    if (!hasShape(rows[start] ?? [])) continue;
    const dialect = { delimiter, hasSepLine, isSpaced: false };
    return {
      sample: rows.filter(hasShape),
      rows: (notices) => readRows(source.file, dialect, start, notices),
    };
  }
  return null;
}

async function* readRows(
  file: InputFile,
  dialect: CsvDialect,
  start: number,
  notices: Notices,
): AsyncGenerator<CsvRow> {
  for await (const row of readCsvRows(file, dialect)) {
    const cells = tidy(row.cells);
    if (cells.length === 0 || (dialect.hasSepLine && row.index === 0)) continue;
    if (row.index < start) notices.count(row.place, "Text above the table was skipped");
    else yield { ...row, cells };
  }
}

/** Spreadsheets pad short rows to the length of the longest. */
function tidy(cells: string[]): string[] {
  const length = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  return cells.slice(0, length).map((cell) => cell.trim());
}

export function isOptionRow([story = "", question = "", ...options]: string[]): boolean {
  return story.includes(" ") && question.endsWith("?") && options.length >= 2;
}

/** A story, a question and its options, of which the first is right. */
export function readOptionRow(
  cells: string[],
  place: Place,
): { story: string; question: string; answer: string; choices: string[] } {
  const [story, question, ...choices] = cells;
  const [answer] = choices;
  if (!story || !question || !answer || choices.length < 2 || choices.includes("")) {
    throw badFile(
      place,
      "a row needs a story, a question, the right option and a wrong one. Fill in what is missing.",
    );
  }
  if (!question.includes("?") && choices.some((option) => option.endsWith("?"))) {
    throw badFile(place, "the story is split over several cells. Put it in quotes.");
  }
  return { story, question, answer, choices };
}
