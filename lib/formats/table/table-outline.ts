import { MappedField, type TableOutline } from "#lib/schema/reading.ts";
import { shorten } from "#lib/text/wording.ts";
import { unlessRefused } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { Notices } from "../notices.ts";
import { Source } from "../source.ts";
import { mapPastCategory } from "./category-column.ts";
import { ColumnFinder } from "./column-finder.ts";
import { settleMap } from "./column-map.ts";
import { nestedPaths, valueAt } from "./nested-cells.ts";
import type { Table } from "./table.ts";

const RECORDS_READ = 20;
const SAMPLES = 3;
const SAMPLE_LENGTH = 200;
const MAX_PATHS = 200;

/** The start of a table, even if its columns are not understood. `null` if the file is no table. */
export async function outlineTable(given: InputFile): Promise<TableOutline | null> {
  const file = quietly(given);
  const source = await unlessRefused(() => Source.open(file));
  const table = source && (await unlessRefused(() => source.table()));
  if (!source || !table) return null;
  const samples = new Map(table.columns.map((name): [string, string[]] => [name, []]));
  const names = new Set(table.columns);
  // A fault further down is for the import to report. What lies above it still helps.
  await unlessRefused(() => gatherSamples(file, table, names, samples));

  const map = await unlessRefused(() => settleMap(file, table, new Notices()));
  const read = await unlessRefused(() => mapPastCategory(source, map ?? {}, new Notices()));
  const [grid] = await source.grids();
  const columns = new ColumnFinder(new Notices(), read ?? map ?? {}).guess([...names]);
  const found = { ...columns, answer: columns.answer ?? columns.label };
  const entries = MappedField.options.map((field) => [field, map?.[field] ?? found[field]]);
  return {
    columns: [...samples].map(([name, samples]) => ({ name, samples })),
    map: Object.fromEntries(entries.filter(([, column]) => column !== undefined)),
    ...(grid && { sheets: grid.sheets ?? [] }),
  };
}

async function gatherSamples(
  file: InputFile,
  table: Table,
  names: Set<string>,
  samples: Map<string, string[]>,
): Promise<void> {
  let count = 0;
  for await (const record of table.records(file, new Notices())) {
    for (const name of record.cells.keys()) names.add(name);
    const paths = samples.size < names.size + MAX_PATHS ? nestedPaths(record) : [];
    for (const name of [...record.cells.keys(), ...paths]) {
      const texts = samples.get(name) ?? [];
      samples.set(name, texts);
      const text = texts.length < SAMPLES ? sampleOf(valueAt(record, name)) : "";
      if (text !== "") texts.push(text);
    }
    count += 1;
    if (count === RECORDS_READ) return;
  }
}

function sampleOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  const text = (typeof value === "string" ? value : JSON.stringify(value)).trim();
  return shorten(text, SAMPLE_LENGTH);
}
