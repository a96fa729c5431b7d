import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { badFile, MAX_COLUMNS, type Place, quote, tooLarge } from "./faults.ts";
import type { InputFile } from "./format.ts";
import { isObject } from "./parse-json.ts";
import type { Table, TableRecord } from "./table.ts";

/** A row group is unpacked whole. */
const MAX_GROUP_MEGABYTES = 512;
const MAX_GROUP_ROWS = 2_000_000;

export function isParquet(firstBytes: Buffer): boolean {
  return firstBytes.toString("latin1", 0, 4) === "PAR1";
}

export async function openParquetTable(file: InputFile): Promise<Table> {
  const { metadata, columns } = await explainFailure({ file }, async () => {
    const metadata = await parquetMetadataAsync(await asyncBufferFromFile(file.path));
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
    return { metadata, columns };
  });
  if (columns.length > MAX_COLUMNS) {
    throw tooLarge({ file }, `there are more than ${MAX_COLUMNS} columns. Remove some.`);
  }
  const isTooLarge = metadata.row_groups.some(
    (group) =>
      group.total_byte_size > MAX_GROUP_MEGABYTES * 1024 ** 2 || group.num_rows > MAX_GROUP_ROWS,
  );
  if (isTooLarge) {
    throw tooLarge(
      { file },
      `a row group is over the limit of ${MAX_GROUP_MEGABYTES} MB or ${MAX_GROUP_ROWS} rows. Write the file again with a smaller row_group_size.`,
    );
  }
  return {
    container: "parquet",
    textOnly: false,
    columns,
    records: (input) => readRecords(input, metadata),
  };
}

async function* readRecords(file: InputFile, metadata: FileMetaData): AsyncGenerator<TableRecord> {
  const buffer = await asyncBufferFromFile(file.path);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await explainFailure({ file, spot: `rows ${rowStart + 1} to ${rowEnd}` }, () =>
      parquetReadObjects({ file: buffer, metadata, compressors, rowStart, rowEnd }),
    );
    for (const [index, row] of rows.entries()) {
      const number = rowStart + index + 1;
      file.onBytes?.(Math.round((buffer.byteLength * number) / Number(metadata.num_rows)));
      yield { place: { file, spot: `row ${number}` }, cells: new Map(entriesAsJson(row)) };
    }
    rowStart = rowEnd;
  }
}

async function explainFailure<T>(place: Place, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw badFile(
      place,
      `this Parquet file cannot be read: ${quote((error as Error).message)}. Copy it again if it was cut short.`,
    );
  }
}

function entriesAsJson(object: object): [string, unknown][] {
  return Object.entries(object).map(([key, value]) => [key, asJson(value)]);
}

/** Rows are stored as JSON, which has no 64-bit integers, dates, bytes or NaN. */
function asJson(value: unknown): unknown {
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (Array.isArray(value)) return value.map(asJson);
  return isObject(value) ? Object.fromEntries(entriesAsJson(value)) : (value ?? null);
}
