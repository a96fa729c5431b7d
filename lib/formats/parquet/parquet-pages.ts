import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { ColumnMetaData, Compressors, DecodedArray, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getMaxDefinitionLevel, isFlatColumn } from "hyparquet/src/schema.js";
import { compressors, decompressZstd } from "hyparquet-compressors";
import { formatCount } from "#lib/text/wording.ts";
import { readRange } from "../containers/bytes.ts";
import { tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_PARQUET_PAGE_VALUES, MEGABYTE } from "../limits.ts";
import { readerOf } from "./byte-reader.ts";
import { type PageHeader, requireSoundRuns, unpackPage } from "./parquet-runs.ts";
import { hasMoreValues } from "./thrift-values.ts";

/** A header has no stated length. It is short, unless it holds a column's longest texts. */
const HEADER_LENGTHS = [1024, 32 * 1024, 16 * MEGABYTE];
const MAX_HEADER_VALUES = 1000;
/** Roughly what a decoded value takes besides its content. */
const VALUE_BYTES = 16;

/** Each stops at the length that the page states, which has been checked against the limit. */
const BOUNDED_COMPRESSORS: Compressors = {
  ...compressors,
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length || 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length || 1 }),
  ZSTD: (input, length) => decompressZstd(input, new Uint8Array(length)),
};

interface Page {
  header: PageHeader;
  /** Where its content starts. */
  offset: number;
}

/** One leaf of the schema within one row group. */
export interface ColumnChunk {
  file: InputFile;
  metadata: ColumnMetaData;
  schemaPath: SchemaTree[];
}

/** Some rows of one leaf. Only a nested column has levels, which place its values in the rows. */
export interface LeafRows {
  values: unknown[];
  definitionLevels: number[];
  repetitionLevels: number[];
}

/** The most memory that reading the column takes at once, from its pages' headers alone. */
export async function measureColumn(chunk: ColumnChunk): Promise<number> {
  let dictionaryBytes = 0;
  let pageBytes = 0;
  for await (const { header } of findPages(chunk)) {
    const values = valuesIn(header);
    if (values > MAX_PARQUET_PAGE_VALUES) throw tooManyValues(chunk.file);
    const size = Math.max(header.uncompressed_page_size, header.compressed_page_size);
    const bytes = size + values * VALUE_BYTES;
    if (header.type === "DICTIONARY_PAGE") dictionaryBytes += bytes;
    else pageBytes = Math.max(pageBytes, bytes);
  }
  return dictionaryBytes + pageBytes;
}

/** Hands out a column's rows in order, and holds one page, where the library would hold all. */
export class LeafReader {
  private readonly pages: AsyncGenerator<Page>;
  private readonly isFlat: boolean;
  private readonly presentLevel: number;
  private dictionary: DecodedArray | undefined;
  private values: DecodedArray = [];
  private definitionLevels: ArrayLike<number> = [];
  private repetitionLevels: ArrayLike<number> = [];
  private entry = 0;
  private value = 0;

  constructor(private readonly chunk: ColumnChunk) {
    this.pages = findPages(chunk);
    this.isFlat = isFlatColumn(chunk.schemaPath);
    this.presentLevel = getMaxDefinitionLevel(chunk.schemaPath);
  }

  async take(rowCount: number): Promise<LeafRows> {
    const taken: LeafRows = { values: [], definitionLevels: [], repetitionLevels: [] };
    let rows = 0;
    while (this.hasEntry() || (await this.turnPage())) {
      const repetition = this.repetitionLevels[this.entry];
      const definition = this.definitionLevels[this.entry];
      if (!repetition && rows === rowCount) break;
      if (!repetition) rows += 1;
      if (repetition !== undefined) taken.repetitionLevels.push(repetition);
      if (definition !== undefined) taken.definitionLevels.push(definition);
      if (definition === undefined || definition === this.presentLevel) {
        taken.values.push(this.values[this.value]);
        this.value += 1;
      }
      this.entry += 1;
      if (taken.definitionLevels.length > MAX_PARQUET_PAGE_VALUES) {
        throw tooManyValues(this.chunk.file);
      }
    }
    if (rows < rowCount) throw new Error("a column has fewer rows than the footer says");
    return taken;
  }

  async isAtEnd(): Promise<boolean> {
    return !this.hasEntry() && !(await this.turnPage());
  }

  private hasEntry(): boolean {
    return this.entry < (this.definitionLevels.length || this.values.length);
  }

  private async turnPage(): Promise<boolean> {
    const { file, metadata, schemaPath } = this.chunk;
    const decoder = {
      ...metadata,
      pathInSchema: metadata.path_in_schema,
      element: (schemaPath.at(-1) as SchemaTree).element,
      schemaPath,
      parsers: DEFAULT_PARSERS,
      codec: "UNCOMPRESSED" as const,
    };
    while (!this.hasEntry()) {
      const next = await this.pages.next();
      if (next.done) return false;
      const { header, offset } = next.value;
      const packed = await readRange(file, offset, header.compressed_page_size);
      const bytes = unpackPage(packed, header, metadata.codec, BOUNDED_COMPRESSORS);
      requireSoundRuns(bytes, header, schemaPath);
      const unpacked = { ...header, compressed_page_size: bytes.length };
      const page = readPage(readerOf(bytes), unpacked, decoder, this.dictionary, 0);
      if (header.type === "DICTIONARY_PAGE") {
        this.dictionary = convert(page.data ?? [], decoder);
        continue;
      }
      this.values = page.data ?? [];
      this.definitionLevels = (!this.isFlat && page.definitionLevels) || [];
      this.repetitionLevels = page.repetitionLevels ?? [];
      this.entry = 0;
      this.value = 0;
    }
    return true;
  }
}

async function* findPages({ file, metadata }: ColumnChunk): AsyncGenerator<Page> {
  let offset = Number(metadata.dictionary_page_offset || metadata.data_page_offset);
  const end = offset + Number(metadata.total_compressed_size);
  // Some writers count a byte too many.
  while (offset < end - 1) {
    const page = await readHeader(file, offset);
    const { compressed_page_size, uncompressed_page_size } = page.header;
    const sizes = [compressed_page_size, uncompressed_page_size, valuesIn(page.header)];
    if (!sizes.every((size) => Number.isInteger(size) && size >= 0)) {
      throw new Error("a page has no size");
    }
    yield page;
    offset = page.offset + compressed_page_size;
  }
}

async function readHeader(file: InputFile, offset: number): Promise<Page> {
  let failure: unknown;
  for (const length of HEADER_LENGTHS) {
    const bytes = await readRange(file, offset, length);
    try {
      if (hasMoreValues(bytes, MAX_HEADER_VALUES)) throw new Error("a page's header is damaged");
      const reader = readerOf(bytes);
      return { header: parquetHeader(reader), offset: offset + reader.offset };
    } catch (error) {
      failure = error;
      if (bytes.length < length) break;
    }
  }
  throw failure;
}

function valuesIn(header: PageHeader): number {
  const { data_page_header, data_page_header_v2, dictionary_page_header } = header;
  const counts = [data_page_header, data_page_header_v2, dictionary_page_header];
  return Math.max(...counts.map((part) => part?.num_values ?? 0));
}

function tooManyValues(file: InputFile): Error {
  return tooLarge(
    { file },
    `a page or a list holds over the limit of ${formatCount(MAX_PARQUET_PAGE_VALUES)} values. Write the file again with a smaller row_group_size, and without its longest lists.`,
  );
}
