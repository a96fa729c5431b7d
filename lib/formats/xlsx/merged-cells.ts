import { formatCount } from "#lib/text/wording.ts";
import type { ZipMember } from "../containers/zip.ts";
import { type Place, tooLarge } from "../faults.ts";
import { MAX_MERGED_RANGES } from "../limits.ts";
import { AS_CSV } from "./xml-elements.ts";

const CELL = String.raw`([A-Z]{1,3})(\d{1,7})`;
const MERGED_RANGE = new RegExp(`[<:]mergeCell ref=["']${CELL}:${CELL}["']`, "g");
const LONGEST_MATCH = 50;

export interface MergedCells {
  /** The last row of each range that spans several, by the range's first cell, such as `A2`. */
  lastRows: Map<string, number>;
  /** The length of the sheet's XML, for progress. */
  sheetLength: number;
}

/** The ranges are listed after the rows. A search for them is far quicker than parsing twice. */
export async function findMergedCells(sheet: ZipMember, place: Place): Promise<MergedCells> {
  const lastRows = new Map<string, number>();
  let sheetLength = 0;
  let tail = "";
  for await (const piece of sheet.text()) {
    const text = tail + piece;
    for (const [, column, first, , last] of text.matchAll(MERGED_RANGE)) {
      if (first !== last) lastRows.set(`${column}${first}`, Number(last));
    }
    if (lastRows.size > MAX_MERGED_RANGES) {
      const limit = formatCount(MAX_MERGED_RANGES);
      throw tooLarge(place, `it has over the limit of ${limit} merged ranges. ${AS_CSV}`);
    }
    sheetLength += piece.length;
    tail = text.slice(-LONGEST_MATCH);
  }
  return { lastRows, sheetLength };
}
