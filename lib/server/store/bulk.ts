import { Prisma } from "./generated/client.ts";
import type { Db } from "./store.ts";

type Cell = string | number | null;

/** Text for a column that is not JSON: the driver would cut it at a NUL. */
export function plainText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** A list for SQL's IN, of any length, as one parameter. */
export function listOf(values: readonly (string | number)[]): Prisma.Sql {
  const cleaned = values.map((value) => (typeof value === "string" ? plainText(value) : value));
  return Prisma.sql`(SELECT value FROM json_each(${JSON.stringify(cleaned)}))`;
}

/** Inserts many rows in one statement, several times faster than `createMany`. */
export async function insertRows(
  tx: Db,
  table: Prisma.ModelName | "TraceSearch",
  rows: Record<string, Cell>[],
  { skipStored = false } = {},
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = Object.keys(first);
  const cells = rows.map((row) => columns.map((column) => row[column]));
  const statement = Prisma.raw(`
    INSERT ${skipStored ? "OR IGNORE" : ""} INTO "${table}" ("${columns.join('", "')}")
    SELECT ${columns.map((_, index) => `value ->> ${index}`).join(", ")}`);
  await tx.$executeRaw`${statement} FROM json_each(${JSON.stringify(cells)})`;
}
