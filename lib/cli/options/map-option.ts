import { InvalidArgumentError } from "commander";
import { type ColumnMap, MappedField } from "#lib/schema/reading.ts";

/** A column's name may hold commas, so only one that opens another pair divides. */
const BEFORE_PAIR = /,(?=[^,=]*=)/;

/** Adds `field=column` pairs, divided by commas, to those of earlier flags. */
export function toColumnMap(text: string, earlier: ColumnMap = {}): ColumnMap {
  const map = { ...earlier };
  for (const pair of text.split(BEFORE_PAIR)) {
    const [field, column] = readPair(pair);
    if (map[field] !== undefined && map[field] !== column) {
      throw new InvalidArgumentError(`The ${field} is given two columns. Keep one.`);
    }
    map[field] = column;
  }
  return map;
}

/** Where only the right side names a field, the pair can only have been meant the other way round. */
function readPair(pair: string): [MappedField, string] {
  const parts = pair.split("=");
  const readings = [
    [parts[0], parts.slice(1)],
    [parts.at(-1), parts.slice(0, -1)],
  ] as const;
  for (const [name = "", column] of readings) {
    const field = MappedField.safeParse(name.trim().toLowerCase()).data;
    if (field && column.length > 0) return [field, column.join("=").trim()];
  }
  throw new InvalidArgumentError(
    `Write field=column, such as story=text. The fields are ${MappedField.options.join(", ")}.`,
  );
}
