import type { ColumnMetaData, Compressors, SchemaTree } from "hyparquet";
import type { parquetHeader } from "hyparquet/src/column.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { readerOf } from "./byte-reader.ts";

export type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers round the last run of a page up to a whole block. */
const PADDING_VALUES = 1024;
const LENGTH_BYTES = 4;

/** The page's content, unpacked. The second kind of data page keeps its levels unpacked already. */
export function unpackPage(
  bytes: Buffer,
  { data_page_header_v2: second, uncompressed_page_size: size }: PageHeader,
  codec: ColumnMetaData["codec"],
  compressors: Compressors,
): Buffer {
  const plain = second
    ? second.repetition_levels_byte_length + second.definition_levels_byte_length
    : 0;
  if (second?.is_compressed === false || plain === size) return bytes.subarray(0, size);
  if (!(plain >= 0 && plain < size)) throw damaged();
  const rest = decompressPage(bytes.subarray(plain), size - plain, codec, compressors);
  return Buffer.concat([bytes.subarray(0, plain), rest]);
}

/** The library believes any length of a run, so one wrong byte could have it repeat for minutes. */
export function requireSoundRuns(page: Buffer, header: PageHeader, schemaPath: SchemaTree[]): void {
  const second = header.data_page_header_v2;
  const data = second ?? header.data_page_header;
  if (!data) return;
  const count = data.num_values;
  if (!(count >= 0) || (second && !(second.num_nulls >= 0))) throw damaged();
  const levels = [
    [getMaxRepetitionLevel(schemaPath), second?.repetition_levels_byte_length],
    [getMaxDefinitionLevel(schemaPath), second?.definition_levels_byte_length],
  ];
  let offset = 0;
  for (const [maxLevel = 0, statedLength] of levels) {
    if (maxLevel === 0 && statedLength === undefined) continue;
    const length = statedLength ?? page.readUInt32LE(offset);
    const start = statedLength === undefined ? offset + LENGTH_BYTES : offset;
    offset = start + length;
    const bitWidth = 32 - Math.clz32(maxLevel);
    const runs = page.subarray(start, offset);
    if (length < 0 || (maxLevel > 0 && countRuns(runs, bitWidth, count) < count)) throw damaged();
  }
  if (data.encoding === "RLE") countRuns(page.subarray(offset + LENGTH_BYTES), 1, count);
  if (data.encoding?.endsWith("DICTIONARY")) {
    countRuns(page.subarray(offset + 1), page[offset] ?? 0, count);
  }
}

/** How many values the runs stand for, up to the run that reaches the count. */
function countRuns(bytes: Buffer, bitWidth: number, count: number): number {
  const reader = readerOf(bytes);
  let seen = 0;
  while (seen < count && reader.offset < bytes.length) {
    const mark = readVarInt(reader);
    const isPacked = (mark & 1) === 1;
    const length = mark >>> 1;
    seen += isPacked ? length * 8 : length;
    reader.offset += isPacked ? length * bitWidth : Math.ceil(bitWidth / 8);
  }
  if (seen > count + PADDING_VALUES) throw damaged();
  return seen;
}

function damaged(): Error {
  return new Error("a page is damaged");
}
