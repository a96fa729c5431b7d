import { frequencies } from "#lib/lists/grouping.ts";
import type { Row } from "#lib/schema/row.ts";
import { analyseItem } from "#lib/story/analyse-item.ts";

const isOfPlace = (row: Row): boolean => row.question.startsWith("Where");
const isOfContents = (row: Row): boolean => row.question.startsWith("What");
const isOriginal = (row: Row): boolean => row.metadata.twin === "original";

export const SLICES: Record<string, (row: Row) => boolean> = {
  "All rows": () => true,
  "Where-questions": isOfPlace,
  "Contents questions": isOfContents,
  Originals: isOriginal,
  "Originals' where-questions": (row) => isOriginal(row) && isOfPlace(row),
  "Originals' contents questions": (row) => isOriginal(row) && isOfContents(row),
};

export interface BestShortcut {
  slice: string;
  order: number;
  rows: number;
  name: string;
  rate: number;
}

/**
 * For each slice and order from 1 to 4, the shortcut that is right most often. One that does not
 * apply answers the real location, or for a question on contents the real contents.
 */
export function bestShortcuts(rows: Iterable<Row>): BestShortcut[] {
  const scored = Array.from(rows, (row) => {
    const { world, question, order, shortcuts } = analyseItem(row);
    const real = question && world?.belief([], question.matter)?.value;
    const right = Object.keys(shortcuts).filter((name) => (shortcuts[name] ?? real) === row.answer);
    return { row, order, right };
  });
  return Object.entries(SLICES).flatMap(([slice, isIn]) =>
    [1, 2, 3, 4].map((order) => {
      const cell = scored.filter((it) => it.order === order && isIn(it.row));
      const hits = frequencies(cell.flatMap(({ right }) => right));
      const [name, most] = [...hits].sort((one, other) => other[1] - one[1])[0] ?? ["none", 0];
      return { slice, order, rows: cell.length, name, rate: most / cell.length };
    }),
  );
}
