import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { stemOf } from "./companions.ts";
import { isGzip, readFirstBytes } from "./containers/bytes.ts";
import { isBlank, readFirstText } from "./containers/text.ts";
import { isZip } from "./containers/zip.ts";
import { csvGrids, openCsvTable } from "./csv/csv-table.ts";
import { badFile } from "./faults.ts";
import type { InputFile, OpenedFile } from "./format.ts";
import { quietly } from "./format.ts";
import { isJson, openJsonTable } from "./json/json-table.ts";
import { Notices } from "./notices.ts";
import { isParquet, openParquetTable } from "./parquet/parquet-table.ts";
import { type Grid, ROWS_SEARCHED_FOR_HEADER } from "./table/grid.ts";
import { findHeader } from "./table/grid-header.ts";
import { tableUnder } from "./table/grid-table.ts";
import type { Table, TableRecord } from "./table/table.ts";
import { openXlsxGrid } from "./xlsx/xlsx-grid.ts";

/** Opens a file that it recognises, and answers `null` to any other. */
export type Format = (source: Source) => Promise<OpenedFile | null>;

const WHAT_IS_READ = "Give JSON Lines, JSON, CSV, TSV, Parquet or .xlsx";
const UNPACK = "Unpack it first";
const SIGNATURES = [
  {
    start: "\xD0\xCF\x11\xE0",
    kind: "an old Excel workbook (.xls), or an Office file with a password",
    advice: "Save it as .xlsx or CSV, without a password",
  },
  { start: "PK\x05\x06", kind: "an empty zip file", advice: WHAT_IS_READ },
  { start: "\x1F\x8B", kind: "gzipped twice", advice: UNPACK },
  { start: "\x28\xB5\x2F\xFD", kind: "a Zstandard file", advice: UNPACK },
  { start: "\xFD7zXZ", kind: "an xz file", advice: UNPACK },
  { start: "BZh91AY", kind: "a bzip2 file", advice: UNPACK },
  { start: "%PDF", kind: "a PDF", advice: WHAT_IS_READ },
  { start: "SQLite format 3", kind: "a SQLite database", advice: WHAT_IS_READ },
];
/** Binary files have a zero byte this early. Text may hold one later, inside a cell. */
const SIGNATURE_BYTES = 15;
const TAR_MARK = { text: "ustar", start: 257 };

/** A file whose format is not known yet, with the views of it that formats share. */
export class Source {
  private decodedText?: Promise<string>;
  private openedGrids?: Promise<Grid[]>;
  private openedTable?: Promise<Table>;
  private readRecord?: Promise<TableRecord | null>;

  private constructor(
    readonly file: InputFile,
    readonly firstBytes: Buffer,
  ) {}

  static async open(file: InputFile): Promise<Source> {
    const source = new Source(file, await readFirstBytes(file));
    if (source.isPacked && (await isGzip(file))) {
      throw badFile({ file }, `only text is read out of a gzip file. ${UNPACK}.`);
    }
    return source;
  }

  /** The file's name without folder or extension. */
  get stem(): string {
    return stemOf(this.file.name);
  }

  /** Throws if the file is no table, so formats that are not tables are asked first. */
  table(): Promise<Table> {
    this.openedTable ??= this.openTable();
    return this.openedTable;
  }

  /** The ways to see it as rows of cells: none for JSON or Parquet. Throws for other zip files. */
  grids(): Promise<Grid[]> {
    this.openedGrids ??= this.openGrids();
    return this.openedGrids;
  }

  /** The start of the file as text, which is empty for Parquet and zip. Throws if it is binary. */
  firstText(): Promise<string> {
    this.decodedText ??= this.decodeText();
    return this.decodedText;
  }

  firstRecord(): Promise<TableRecord | null> {
    this.readRecord ??= this.readFirstRecord();
    return this.readRecord;
  }

  private get isPacked(): boolean {
    return isParquet(this.firstBytes) || isZip(this.firstBytes);
  }

  private async decodeText(): Promise<string> {
    if (this.isPacked) return "";
    this.refuseBinary();
    const text = await readFirstText(this.file);
    if (isBlank(text)) {
      throw badFile({ file: this.file }, "the file is empty. Check the step that wrote it.");
    }
    return text;
  }

  private async openGrids(): Promise<Grid[]> {
    const { file, firstBytes } = this;
    if (isParquet(firstBytes)) return [];
    if (isZip(firstBytes)) return [await openXlsxGrid(file)];
    const firstText = await this.firstText();
    return isJson(file, firstText) ? [] : csvGrids(file, firstText);
  }

  private async openTable(): Promise<Table> {
    const { file, firstBytes } = this;
    if (isParquet(firstBytes)) return openParquetTable(file);
    const grids = await this.grids();
    const [grid] = grids;
    if (!grid) return openJsonTable(file, await this.firstText());
    if (!isZip(firstBytes)) return openCsvTable(file, grids);
    const header = findHeader(grid, file);
    if (header) return tableUnder(header);
    throw badFile(
      { file },
      `found no header in the first ${ROWS_SEARCHED_FOR_HEADER} rows. Remove the empty rows above the table.`,
    );
  }

  private async readFirstRecord(): Promise<TableRecord | null> {
    const table = await this.table();

    for await (const record of table.records(quietly(this.file), new Notices())) return record;
    return null;
  }

  private refuseBinary(): void {
    const { file, firstBytes } = this;
    const start = firstBytes.toString("latin1", 0, TAR_MARK.start + TAR_MARK.text.length);
    const known = SIGNATURES.find((signature) => start.startsWith(signature.start));
    if (known) {
      throw badFile({ file }, `this is ${known.kind}, which cannot be read. ${known.advice}.`);
    }
    if (start.endsWith(`\0${TAR_MARK.text}`)) {
      throw badFile({ file }, `this is a tar archive. ${UNPACK}.`);
    }
    const hasZero = start.slice(0, SIGNATURE_BYTES).includes("\0");
    if (hasZero && !file.encoding && !getBOMEncoding(firstBytes)) {
      throw badFile(
        { file },
        `this is a binary file. ${WHAT_IS_READ}, or add --encoding utf-16le if it is UTF-16 text.`,
        { option: "encoding", candidates: ["utf-16le", "utf-16be"] },
      );
    }
  }
}
