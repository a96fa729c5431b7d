import { deepStrictEqual } from "node:assert";
import { writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { isArchive, readArchive, writeArchive } from "#lib/formats/archive/archive.ts";
import type { InputFile } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";
import { recordsAsCsv, recordsAsJsonLines } from "#lib/formats/records/write-records.ts";
import { outlineTable } from "#lib/formats/table/table-outline.ts";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { Row } from "#lib/schema/row.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { checkRow } from "#lib/trace/check-row.ts";

/** A template becomes dozens of rows, which are much alike. */
const ROWS_CHECKED = 6;

export type Outcome =
  | { kind: "read"; format: string }
  | { kind: "refused" }
  | { kind: "crash" | "changed" | "hang"; detail: string };

/** Reads and checks a file, then exports what was read to `exportPath` and reads that again. */
export async function tryFile(file: InputFile, exportPath: string): Promise<Outcome> {
  const exported = { path: exportPath, name: "export" };
  let reading: Reading;
  try {
    await outlineTable(file);
    reading = await ((await isArchive(file)) ? tryArchive : tryRows)(file, exported);
  } catch (error) {
    return isTomscopeError(error) ? { kind: "refused" } : { kind: "crash", detail: traceOf(error) };
  }
  try {
    await reading.roundTrip();
    return { kind: "read", format: reading.format };
  } catch (error) {
    return { kind: "changed", detail: traceOf(error) };
  }
}

interface Reading {
  format: string;
  roundTrip(): Promise<void>;
}

async function tryRows(file: InputFile, exported: InputFile): Promise<Reading> {
  const { format, rows } = await openFile(file);
  // Parsing throws where a reader has let through what the store and the API would refuse.
  const kept = (await collect(rows)).map(asStored).slice(0, ROWS_CHECKED);
  const records = kept.map(toRecord);

  async function roundTrip(): Promise<void> {
    if (records.length === 0) return;
    for (const write of [recordsAsJsonLines, recordsAsCsv]) {
      await writeFile(exported.path, write(Readable.from(records)));
      const again = await collect((await openFile(exported)).rows);
      const comparable = write === recordsAsCsv ? asUtf8 : asStored;
      deepStrictEqual(again.map(comparable), kept.map(comparable));
    }
  }

  return { format, roundTrip };
}

async function tryArchive(file: InputFile, exported: InputFile): Promise<Reading> {
  const entries = await collect(readArchive(file));
  for (const entry of entries) if (entry.kind === "trace") checkRow(entry);

  async function roundTrip(): Promise<void> {
    await writeFile(exported.path, writeArchive(Readable.from(entries)));
    deepStrictEqual(await collect(readArchive(exported)), entries);
  }

  return { format: "archive", roundTrip };
}

function asStored(row: Row): Row {
  return Row.parse(JSON.parse(JSON.stringify(row)));
}

/** Half of a surrogate pair has no UTF-8, and CSV has no escape for it. */
function asUtf8(row: Row): Row {
  const mend = (_: string, value: unknown): unknown =>
    typeof value === "string" ? Buffer.from(value).toString() : value;
  return Row.parse(JSON.parse(JSON.stringify(row, mend)));
}

function toRecord(row: Row): TraceRecord {
  const { calls, model, strategy } = row;
  return {
    ...checkRow(row),
    calls,
    id: "t",
    run: { id: "r", name: "run", model, strategy },
    dataset: { id: "d", name: "dataset", convention: null },
    labels: [],
  };
}

async function collect<T>(values: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const value of values) all.push(value);
  return all;
}

function traceOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}
