import path from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { openCsvTable } from "./csv-table.ts";
import { badFile } from "./faults.ts";
import type { InputFile, OpenedFile } from "./format.ts";
import { openJsonTable } from "./json-table.ts";
import { Notices } from "./notices.ts";
import { isParquet, openParquetTable } from "./parquet-table.ts";
import type { Table, TableRecord } from "./table.ts";
import { isBlank, readFirstBytes, readFirstText } from "./text.ts";

/** Opens a file that it recognises, and answers `null` to any other. */
export type Format = (source: Source) => Promise<OpenedFile | null>;

const SIGNATURES = [
  { start: "PK\x03\x04", kind: "a zip file or an Excel workbook" },
  { start: "\xD0\xCF\x11\xE0", kind: "an Excel workbook or another Office file" },
  { start: "\x1F\x8B", kind: "a gzip file" },
  { start: "%PDF", kind: "a PDF" },
  { start: "SQLite format 3", kind: "a SQLite database" },
];
/** Binary files have a zero byte this early. Text may hold one later, inside a cell. */
const SIGNATURE_BYTES = 15;
const WHAT_IS_READ = "Give JSON Lines, JSON, CSV, TSV or Parquet";

/** A file whose format is not known yet, with the views of it that formats share. */
export class Source {
  private decodedText?: Promise<string>;
  private openedTable?: Promise<Table>;
  private readRecord?: Promise<TableRecord | null>;

  private constructor(
    readonly file: InputFile,
    readonly firstBytes: Buffer,
  ) {}

  static async open(file: InputFile): Promise<Source> {
    return new Source(file, await readFirstBytes(file));
  }

  /** The file's name without folder or extension. */
  get stem(): string {
    return path.parse(this.file.name).name;
  }

  /** Throws if the file is no table, so formats that are not tables are asked first. */
  table(): Promise<Table> {
    this.openedTable ??= this.openTable();
    return this.openedTable;
  }

  /** The start of the file as text, which is empty for Parquet. Throws if it is neither. */
  firstText(): Promise<string> {
    this.decodedText ??= this.decodeText();
    return this.decodedText;
  }

  firstRecord(): Promise<TableRecord | null> {
    this.readRecord ??= this.readFirstRecord();
    return this.readRecord;
  }

  private async decodeText(): Promise<string> {
    if (isParquet(this.firstBytes)) return "";
    this.refuseBinary();
    const text = await readFirstText(this.file);
    if (isBlank(text)) {
      throw badFile({ file: this.file }, "the file is empty. Check the step that wrote it.");
    }
    return text;
  }

  private async openTable(): Promise<Table> {
    const { file } = this;
    if (isParquet(this.firstBytes)) return openParquetTable(file);
    const firstText = await this.firstText();
    return (await openJsonTable(file, firstText)) ?? openCsvTable(file, firstText);
  }

  private async readFirstRecord(): Promise<TableRecord | null> {
    const table = await this.table();
    const quiet = { ...this.file, onBytes: undefined };
    for await (const record of table.records(quiet, new Notices())) return record;
    return null;
  }

  private refuseBinary(): void {
    const { file, firstBytes } = this;
    const start = firstBytes.toString("latin1", 0, SIGNATURE_BYTES);
    const known = SIGNATURES.find((signature) => start.startsWith(signature.start));
    if (known) {
      throw badFile({ file }, `this is ${known.kind}, which cannot be read. ${WHAT_IS_READ}.`);
    }
    if (start.includes("\0") && !file.encoding && !getBOMEncoding(firstBytes)) {
      throw badFile(
        { file },
        `this is a binary file. ${WHAT_IS_READ}, or add --encoding utf-16le if it is UTF-16 text.`,
      );
    }
  }
}
