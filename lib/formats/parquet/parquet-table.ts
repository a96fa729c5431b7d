// hyparquet decodes each page. The loop over pages is ours, since its own holds a whole row group
// and believes every size that the file states.

import { stat } from "node:fs/promises";
import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getTreePath, isFlatColumn } from "hyparquet/src/schema.js";
import { sumBy } from "#lib/lists/sums.ts";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { formatCount } from "#lib/text/wording.ts";
import { readRange } from "../containers/bytes.ts";
import { badFile, type Place, quote, tooLarge, tooManyColumns } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { isObject } from "../json/parse-json.ts";
import {
  describeBytes,
  MAX_COLUMNS,
  MAX_NESTING,
  MAX_PARQUET_FOOTER_BYTES,
  MAX_PARQUET_FOOTER_VALUES,
  MAX_PARQUET_PAGES_BYTES,
  MAX_PARQUET_ROWS,
} from "../limits.ts";
import { isBlankRecord, type Table, type TableRecord } from "../table/table.ts";
import { type ColumnChunk, LeafReader, measureColumn } from "./parquet-pages.ts";
import { hasMoreValues } from "./thrift-values.ts";

const SIGNATURE = "PAR1";
/** The footer's length, and the signature again. */
const TAIL_BYTES = 8;
const ROWS_AT_A_TIME = 32;

export function isParquet(firstBytes: Buffer): boolean {
  return firstBytes.toString("latin1", 0, SIGNATURE.length) === SIGNATURE;
}

export function openParquetTable(file: InputFile): Promise<Table> {
  return explainFailure({ file }, async () => {
    const metadata = await readFooter(file);
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name.trim());
    if (columns.length > MAX_COLUMNS) throw tooManyColumns({ file });
    return {
      container: "parquet",
      textOnly: false,
      columns,
      records: (input) => readRecords(input, metadata),
    };
  });
}

async function readFooter(file: InputFile): Promise<FileMetaData> {
  const buffer = await asyncBufferFromFile(file.path);
  if (await hasHugeFooter(file, buffer.byteLength)) {
    const limit = `${describeBytes(MAX_PARQUET_FOOTER_BYTES)} or ${formatCount(MAX_PARQUET_FOOTER_VALUES)} values`;
    throw tooLarge(
      { file },
      `its footer is over the limit of ${limit}. Write the file again with a larger row_group_size.`,
    );
  }
  const metadata = await parquetMetadataAsync(buffer);
  const counts = metadata.row_groups.map(({ num_rows }) => Number(num_rows));
  const rows = sumBy(counts, Math.abs);
  if (rows > MAX_PARQUET_ROWS) {
    const limit = formatCount(MAX_PARQUET_ROWS);
    throw tooLarge({ file }, `it has over the limit of ${limit} rows. Split it.`);
  }
  if (rows !== Number(metadata.num_rows)) throw new Error("the footer's row counts disagree");
  return metadata;
}

async function hasHugeFooter(file: InputFile, size: number): Promise<boolean> {
  const tail = await readRange(file, Math.max(size - TAIL_BYTES, 0), TAIL_BYTES);
  if (!isParquet(tail.subarray(-SIGNATURE.length))) throw new Error("it has no footer");
  const length = tail.readUInt32LE();
  if (length > MAX_PARQUET_FOOTER_BYTES) return true;
  const footer = await readRange(file, Math.max(size - TAIL_BYTES - length, 0), length);
  return hasMoreValues(footer, MAX_PARQUET_FOOTER_VALUES);
}

async function* readRecords(file: InputFile, metadata: FileMetaData): AsyncGenerator<TableRecord> {
  const { size } = await stat(file.path);
  const schema = parquetSchema(metadata);
  const names = schema.children.map(({ element }) => element.name.trim());
  let number = 0;
  for (const group of metadata.row_groups) {
    const batches = readGroup(file, schema, group);
    while (true) {
      const batch = await explainFailure({ file, spot: `from row ${number + 1}` }, () =>
        batches.next(),
      );
      if (batch.done) break;
      for (const row of batch.value) {
        number += 1;
        file.onBytes?.(Math.round((size * number) / Number(metadata.num_rows)));
        const cells = new Map(names.map((name, index) => [name, row[index]]));
        if (!isBlankRecord(cells)) yield { place: { file, spot: `row ${number}` }, cells };
      }
    }
  }
}

/** pandas writes up to a million rows as one group, so a group is read a few rows at a time. */
async function* readGroup(
  file: InputFile,
  schema: SchemaTree,
  group: RowGroup,
): AsyncGenerator<unknown[][]> {
  const rowCount = Number(group.num_rows);
  if (rowCount === 0) return;
  const chunks = group.columns.map(({ meta_data: metadata }) => {
    if (!metadata) throw new Error("a column is not described");
    return { file, metadata, schemaPath: getTreePath(schema, metadata.path_in_schema) };
  });
  await requireWithinLimits(file, chunks);
  const leaves = chunks.map((chunk) => ({ ...chunk, reader: new LeafReader(chunk) }));
  const columns = schema.children.map((column) => ({
    column,
    own: leaves.filter(({ schemaPath }) => schemaPath[1] === column),
  }));

  for (let start = 0; start < rowCount; start += ROWS_AT_A_TIME) {
    const length = Math.min(ROWS_AT_A_TIME, rowCount - start);
    const values: unknown[][] = [];
    for (const { column, own } of columns) values.push(await takeRows(column, own, length));
    yield Array.from({ length }, (_, row) => values.map((cells) => asJson(cells[row])));
  }
  for (const { reader } of leaves) {
    if (!(await reader.isAtEnd())) throw new Error("a column has more rows than the footer says");
  }
}

async function requireWithinLimits(file: InputFile, chunks: ColumnChunk[]): Promise<void> {
  if (chunks.length === 0) throw new Error("it has no columns");
  let bytes = 0;
  for (const chunk of chunks) {
    if (chunk.schemaPath.length > MAX_NESTING) {
      throw tooLarge({ file }, `a column is nested past the limit of ${MAX_NESTING} levels.`);
    }
    bytes += await measureColumn(chunk);
    if (bytes > MAX_PARQUET_PAGES_BYTES) {
      throw tooLarge(
        { file },
        `one page of each column would unpack to over the limit of ${describeBytes(MAX_PARQUET_PAGES_BYTES)}. Write the file again with a smaller row_group_size.`,
      );
    }
  }
}

async function takeRows(
  column: SchemaTree,
  leaves: (ColumnChunk & { reader: LeafReader })[],
  count: number,
): Promise<unknown[]> {
  const parts: Parameters<typeof assembleColumn>[1] = new Map();
  for (const { metadata, schemaPath, reader } of leaves) {
    const { values, definitionLevels, repetitionLevels } = await reader.take(count);
    if (isFlatColumn(schemaPath)) return values;
    parts.set(metadata.path_in_schema.join("."), {
      skipped: 0,
      data: [values],
      definitionLevels: Uint8Array.from(definitionLevels),
      repetitionLevels: Uint8Array.from(repetitionLevels),
    });
  }
  return assembleColumn(column, parts, DEFAULT_PARSERS, 0, count);
}

async function explainFailure<T>(place: Place, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (isTomscopeError(error)) throw error;
    throw badFile(
      place,
      `this Parquet file cannot be read: ${quote((error as Error).message)}. Copy it again if it was cut short.`,
    );
  }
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
  if (!isObject(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, asJson(inner)]));
}
