/** Every limit on an input file, set well above real use. docs/formats.md has the main ones. */

export const MEGABYTE = 1024 * 1024;

/** On disk, and also once unpacked. */
export const MAX_FILE_BYTES = 4096 * MEGABYTE;
export const MAX_RECORD_BYTES = 32 * MEGABYTE;
export const MAX_COLUMNS = 2000;
export const MAX_NESTING = 100;
/** In one record. Each takes far more memory than the two bytes that can spell it. */
export const MAX_JSON_CONTAINERS = 1_000_000;
export const MAX_LEADING_BLANK_RECORDS = 100_000;
/** JSON that is written column by column is held whole, and so counts as one record. */
export const MAX_CELLS_BY_COLUMN = 500_000;

/** A zip or gzip file may unpack to this many times its size, or to the free amount if that is more. */
export const MAX_EXPANSION = 200;
export const FREE_EXPANSION_BYTES = 512 * MEGABYTE;
export const MAX_ZIP_MEMBERS = 100_000;

export const MAX_SHEETS = 1000;
export const MAX_WORKBOOK_INDEX_BYTES = 16 * MEGABYTE;
/** The XML of one row, or of one shared text. */
export const MAX_XML_ELEMENT_BYTES = 8 * MEGABYTE;
export const MAX_XML_ELEMENT_TAGS = 200_000;
export const MAX_SHARED_TEXTS = 5_000_000;
export const MAX_MERGED_RANGES = 500_000;

export const MAX_PARQUET_ROWS = 50_000_000;
export const MAX_PARQUET_FOOTER_BYTES = 32 * MEGABYTE;
export const MAX_PARQUET_FOOTER_VALUES = 2_000_000;
export const MAX_PARQUET_PAGE_VALUES = 5_000_000;
/** What is unpacked at once: the dictionary and the largest page of every column. */
export const MAX_PARQUET_PAGES_BYTES = 512 * MEGABYTE;

export function describeBytes(bytes: number): string {
  const megabytes = bytes / MEGABYTE;
  return megabytes >= 1024 ? `${megabytes / 1024} GB` : `${megabytes} MB`;
}
