import type { ReadingOptions } from "#lib/schema/reading.ts";
import { hasMappedColumns } from "./column-map.ts";
import { isKnownColumn } from "./columns.ts";
import type { Grid } from "./grid.ts";

/** What says that a row is the header, from the surest sign down. */
const SIGNS = ["needed names", "known names", "prompt", "width"] as const;

const MAX_NAME_LENGTH = 40;

export const NO_HEADER = -1;

export interface Header {
  grid: Grid;
  /** How many rows lie above it. Where the table has no header, `NO_HEADER`. */
  index: number;
  /** Up to the last column that has a name. */
  names: string[];
  sign: (typeof SIGNS)[number];
}

/** `null` if the grid's first rows are all empty. */
export function findHeader(grid: Grid, { map, headerless }: ReadingOptions = {}): Header | null {
  const rows = grid.firstRows
    .map((cells, index) => ({ grid, index, names: namesOf(cells) }))
    .filter(({ names }) => names.length > 0);
  const width = commonest(rows.map(({ names }) => names.length));
  if (headerless && width > 0) {
    const names = Array.from({ length: width }, (_, index) => unnamedColumn(index));
    return { grid, index: NO_HEADER, names, sign: "width" };
  }
  const needed = rows.find(
    ({ names }) => (has(names, "story") && has(names, "question")) || hasMappedColumns(names, map),
  );
  if (needed) return { ...needed, sign: "needed names" };
  const known = rows.find(({ names }) => names.filter((name) => isKnownColumn(name)).length > 1);
  if (known) return { ...known, sign: "known names" };

  // A title is narrower than the table below it.
  const wide = rows.find(({ names }) => names.length >= width);
  return wide ? { ...wide, sign: has(wide.names, "prompt") ? "prompt" : "width" } : null;
}

export function unnamedColumn(index: number): string {
  return `column ${index + 1}`;
}

/** Whether a row that was taken for the header has sentences, and no name that is known here. */
export function readsLikeRecord({ names }: Header): boolean {
  const isSentence = (name: string): boolean =>
    /[.?!。？！]$/.test(name) || name.length > MAX_NAME_LENGTH;
  return names.some(isSentence) && !names.some((name) => isKnownColumn(name));
}

/** Lower is surer. */
export function doubtOf({ sign }: Header): number {
  return SIGNS.indexOf(sign);
}

/** Quotes survive parsing where a space or a byte order mark comes before them. */
export function nameOf(cell: string): string {
  return cell.trim().replace(/^"(.*)"$/, "$1");
}

function namesOf(cells: string[]): string[] {
  const names = cells.map(nameOf);
  return names.slice(0, names.findLastIndex((name) => name !== "") + 1);
}

function has(names: string[], field: "story" | "question" | "prompt"): boolean {
  return names.some((name) => isKnownColumn(name, [field]));
}

/** The greater, where two are as common. */
function commonest(values: number[]): number {
  const countOf = (value: number): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => countOf(b) - countOf(a) || b - a)[0] ?? 0;
}
