import { type ColumnMap, MappedField } from "#lib/schema/reading.ts";
import { badFile, listNames, MAX_NAMES_OFFERED, mapRemedy, quote } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { Notices } from "../notices.ts";
import { findColumn } from "./columns.ts";
import { nestedPaths, rootOf, valueAt } from "./nested-cells.ts";
import type { Table } from "./table.ts";

/** In JSON, a field may be missing from the first records. */
const RECORDS_SEARCHED = 1000;

/** Whether the user has said how the table is laid out. */
export function hasMap({ map = {}, headerless = false }: InputFile): boolean {
  return headerless || Object.keys(map).length > 0;
}

/** Whether these could be the names that the map was written for. */
export function hasMappedColumns(names: string[], map: ColumnMap = {}): boolean {
  const mapped = Object.values(map).filter((column) => column !== "");
  const isThere = (column: string): boolean =>
    (findColumn(names, column) ?? rootOf(names, column)) !== undefined;
  return mapped.length > 0 && mapped.every(isThere);
}

/** The file's map, with each column spelt as the table spells it. Throws if one is not there. */
export async function settleMap(
  file: InputFile,
  table: Table,
  notices: Notices,
): Promise<ColumnMap> {
  const { map = {} } = file;
  const { names, paths } = await findNames(file, table, Object.values(map));
  const numbered = (column: string): string | undefined =>
    file.headerless ? findColumn(names, `column ${column}`) : undefined;
  const spelt = (column: string): string | undefined =>
    column === "" || paths.has(column) ? column : (findColumn(names, column) ?? numbered(column));

  const settled: ColumnMap = {};
  for (const [field, column] of Object.entries(map) as [MappedField, string][]) {
    const found = spelt(column);
    const otherField = MappedField.safeParse(column.toLowerCase()).data;
    const otherColumn = spelt(field);
    if (found !== undefined) settled[field] = found;
    else if (otherField && otherColumn && map[otherField] === undefined) {
      settled[otherField] = otherColumn;
      notices.add(
        `There is no column ${quote(column)}, so ${field}=${column} was read as ${otherField}=${otherColumn}.`,
      );
    } else {
      throw badFile(
        { file },
        `there is no column ${quote(column)} for the ${field}. ${table.headerDoubt ?? `Give --map one of these: ${listNames(names)}.`}`,
        mapRemedy(names),
      );
    }
  }
  return settled;
}

/** Reads until every wanted column has been seen. `paths` are the wanted that lead to a value. */
async function findNames(
  file: InputFile,
  table: Table,
  wanted: string[],
): Promise<{ names: string[]; paths: Set<string> }> {
  const names = new Set(table.columns);
  const paths = new Set(["", ...wanted.filter((column) => names.has(column))]);
  const isSettled = (): boolean => wanted.every((column) => paths.has(column));
  if (isSettled()) return { names: [...names], paths };
  let count = 0;
  for await (const record of table.records(quietly(file), new Notices())) {
    if (names.size < MAX_NAMES_OFFERED) {
      for (const name of [...record.cells.keys(), ...nestedPaths(record)]) names.add(name);
    }
    for (const column of wanted) if (valueAt(record, column) !== undefined) paths.add(column);
    count += 1;
    if (isSettled() || count === RECORDS_SEARCHED) break;
  }
  return { names: [...names], paths };
}
