import type { Place } from "../faults.ts";
import type { InputFile } from "../format.ts";
import type { Notices } from "../notices.ts";

export const ROWS_SEARCHED_FOR_HEADER = 50;

export interface GridRow {
  place: Place;
  /** How many rows lie above it, empty ones included. */
  index: number;
  cells: string[];
}

/** Rows of text cells, before any is taken for a header: a sheet, or text cut at a delimiter. */
export interface Grid {
  container: string;
  /** Absent where cells cannot have been divided wrongly. */
  delimiter?: string;
  /** In a workbook, all the sheets that have anything in them. */
  sheets?: string[];
  /** By index, so that an empty row keeps its place. */
  firstRows: string[][];
  placeOf(index: number): Place;
  /** Reads from the top. `start` is the index of the table's first row. */
  rows(file: InputFile, notices: Notices, start: number): AsyncIterable<GridRow>;
}
