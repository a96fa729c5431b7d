import path from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { openCsvTable } from "./csv-table.ts";
import { badFile } from "./faults.ts";
import type { InputFile, OpenedFile } from "./format.ts";
import { openJsonTable } from "./json-table.ts";
import type { Table } from "./table.ts";
import { isBlank, readFirstBytes, readFirstText } from "./text.ts";

/** Opens a file that it recognises, and answers `null` to any other. */
export type Format = (source: Source) => Promise<OpenedFile | null>;

const SIGNATURES = [
  { start: "PK\x03\x04", kind: "a zip file or an Excel workbook" },
  { start: "\xD0\xCF\x11\xE0", kind: "an Excel workbook or another Office file" },
  { start: "PAR1", kind: "a Parquet file" },
  { start: "\x1F\x8B", kind: "a gzip file" },
  { start: "%PDF", kind: "a PDF" },
  { start: "SQLite format 3", kind: "a SQLite database" },
];
/** Binary files have a zero byte this early. Text may hold one later, inside a cell. */
const SIGNATURE_BYTES = 15;
const WHAT_IS_READ = "Give JSON Lines, JSON, CSV or TSV";

/** A file whose format is not known yet, with the views of it that formats share. */
export class Source {
  private openedTable?: Promise<Table>;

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

  private async openTable(): Promise<Table> {
    const { file } = this;
    this.refuseBinary();
    const firstText = await readFirstText(file);
    if (isBlank(firstText)) {
      throw badFile({ file }, "the file is empty. Check the step that wrote it.");
    }
    return (await openJsonTable(file, firstText)) ?? openCsvTable(file, firstText);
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
