import { isTomscopeError } from "#lib/schema/errors.ts";
import { MappedField, type TableOutline } from "#lib/schema/reading.ts";
import { isKnownColumn } from "./columns.ts";
import type { InputFile } from "./format.ts";
import { Source } from "./source.ts";

/** The start of a table, even if its columns are not understood. `null` if the file is no table. */
export async function outlineTable(file: InputFile): Promise<TableOutline | null> {
  try {
    const record = await (await Source.open(file)).firstRecord();
    if (!record) return null;
    const names = [...record.cells.keys()];
    const found = MappedField.options.flatMap((field) => {
      const name = names.find((one) => isKnownColumn(one, [field]));
      return name === undefined ? [] : [[field, name]];
    });
    return {
      columns: names.map((name) => ({ name, samples: [String(record.cells.get(name) ?? "")] })),
      map: { ...Object.fromEntries(found), ...file.map },
    };
  } catch (error) {
    if (isTomscopeError(error)) return null;
    throw error;
  }
}
