import { isBlank } from "../containers/text.ts";
import type { Place } from "../faults.ts";
import type { InputFile } from "../format.ts";
import type { Notices } from "../notices.ts";

export interface TableRecord {
  place: Place;
  /** By column name as written, less spaces around it. A map, so that no name is special. */
  cells: Map<string, unknown>;
}

/** Records with named fields, whatever kind of file holds them. */
export interface Table {
  /** Such as `csv` or `jsonl`. */
  container: string;
  /** Whether all cells are text, so that lists and objects are written inside them. */
  textOnly: boolean;
  /** The header's names, or the first record's. Later JSON records may have others. */
  columns: string[];
  /** What to tell the user if the header may be a record. */
  headerDoubt?: string;
  /** Reads the file from its start. Nothing is held open until then. */
  records(file: InputFile, notices: Notices): AsyncIterable<TableRecord>;
}

/** What a spreadsheet's blank row becomes once it has been through pandas. */
export function isBlankRecord(cells: TableRecord["cells"]): boolean {
  for (const cell of cells.values()) {
    if (cell !== null && !(typeof cell === "string" && isBlank(cell))) return false;
  }
  return true;
}
