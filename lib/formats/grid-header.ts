import type { ColumnMap } from "#lib/schema/reading.ts";
import { hasMappedColumns } from "./column-map.ts";
import { isKnownColumn } from "./columns.ts";
import type { Grid } from "./grid.ts";

/** What says that a row is the header, from the surest sign down. */
const SIGNS = ["needed names", "known names", "prompt", "width"] as const;

export interface Header {
  grid: Grid;
  /** How many rows lie above it. */
  index: number;
  /** Up to the last column that has a name. */
  names: string[];
  sign: (typeof SIGNS)[number];
}

/** `null` if the grid's first rows are all empty. */
export function findHeader(grid: Grid, map: ColumnMap = {}): Header | null {
  const rows = grid.firstRows
    .map((cells, index) => ({ grid, index, names: namesOf(cells) }))
    .filter(({ names }) => names.length > 0);
  const needed = rows.find(
    ({ names }) => (has(names, "story") && has(names, "question")) || hasMappedColumns(names, map),
  );
  if (needed) return { ...needed, sign: "needed names" };
  const known = rows.find(({ names }) => names.filter((name) => isKnownColumn(name)).length > 1);
  if (known) return { ...known, sign: "known names" };

  // A title is narrower than the table below it.
  const width = commonest(rows.map(({ names }) => names.length));
  const wide = rows.find(({ names }) => names.length >= width);
  return wide ? { ...wide, sign: has(wide.names, "prompt") ? "prompt" : "width" } : null;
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
