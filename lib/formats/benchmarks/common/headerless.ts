import { isBlank } from "#lib/formats/containers/text.ts";
import { badFile } from "#lib/formats/faults.ts";
import type { InputFile } from "#lib/formats/format.ts";
import type { Notices } from "#lib/formats/notices.ts";
import type { Source } from "#lib/formats/source.ts";
import type { Grid, GridRow } from "#lib/formats/table/grid.ts";
import { unnamedColumn } from "#lib/formats/table/grid-header.ts";
import type { Metadata } from "#lib/schema/item.ts";

/** The story and the question come before the options. */
const FIRST_OPTION = 2;

/** A table without a header, whose columns are known by their positions. */
export interface Headerless {
  /** The rows near its start that have the expected shape. */
  sample: string[][];
  rows(notices: Notices): AsyncGenerator<GridRow>;
}

/** `null` unless the first row with more than one cell, which no title has, has the shape. */
export async function openHeaderless(
  source: Source,
  hasShape: (cells: string[]) => boolean,
): Promise<Headerless | null> {
  for (const grid of await source.grids()) {
    const rows = grid.firstRows.map(tidy);
    const start = rows.findIndex((cells) => cells.length > 1);
    if (!hasShape(rows[start] ?? [])) continue;
    return {
      sample: rows.filter(hasShape),
      rows: (notices) => readRows(source.file, grid, start, notices),
    };
  }
  return null;
}

async function* readRows(
  file: InputFile,
  grid: Grid,
  start: number,
  notices: Notices,
): AsyncGenerator<GridRow> {
  for await (const row of grid.rows(file, notices, start)) {
    const cells = tidy(row.cells);
    if (cells.length === 0) continue;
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

export interface OptionRow {
  item: { story: string; question: string; answer: string; choices: string[] };
  /** The cells after the last option. */
  extra: Metadata;
}

/** A story, a question and up to `optionCount` options, of which the first is right. */
export function readOptionRow(
  { cells, place }: GridRow,
  optionCount: number,
  notices: Notices,
): OptionRow {
  const end = FIRST_OPTION + optionCount;
  const [story, question, ...choices] = cells.slice(0, end);
  const [answer] = choices;
  if (!story || !question || !answer || choices.length < 2 || choices.includes("")) {
    throw badFile(
      place,
      "a row needs a story, a question, the right option and a wrong one. Fill in what is missing.",
    );
  }
  if (!question.includes("?") && cells.slice(FIRST_OPTION).some((cell) => cell.endsWith("?"))) {
    throw badFile(place, "the story is split over several cells. Put it in quotes.");
  }
  const extra = [...cells.entries()].filter(([index, cell]) => index >= end && cell !== "");
  if (extra.length > 0) {
    notices.count(
      place,
      `This benchmark has ${optionCount} options, so the cells after them were kept as metadata`,
    );
  }
  return {
    item: { story, question, answer, choices },
    extra: Object.fromEntries(extra.map(([index, cell]) => [unnamedColumn(index), cell])),
  };
}
