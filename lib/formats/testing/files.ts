import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterAll } from "vitest";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { openFile } from "../open-file.ts";

export type ReadFile = Omit<OpenedFile, "rows"> & { rows: FileRow[] };

export const scratchFolder = mkdtempSync(path.join(tmpdir(), "tomscope-formats-"));
afterAll(() => rmSync(scratchFolder, { recursive: true }));

let written = 0;

/** Like an upload, the file lies under a name that says nothing of it. */
export function fileOf(name: string, content: string | Uint8Array): InputFile {
  written += 1;
  const filePath = path.join(scratchFolder, String(written));
  writeFileSync(filePath, content);
  return { path: filePath, name };
}

export function fixture(name: string): string {
  return readFileSync(fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url)), "utf8");
}

export async function readAll(file: InputFile): Promise<ReadFile> {
  const opened = await openFile(file);
  const rows: FileRow[] = [];
  for await (const row of opened.rows) rows.push(row);
  return { ...opened, rows };
}

export function read(name: string, content: string | Uint8Array): Promise<ReadFile> {
  return readAll(fileOf(name, content));
}

export function jsonLines(...records: object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export function benchmarkFixture(name: string): string {
  return fixture(`benchmarks/${name}`);
}

/** Reads a benchmark's fixture under a name that says nothing of its format. */
export function readBenchmark(name: string): Promise<ReadFile> {
  return read("sample", benchmarkFixture(name));
}

export function parquetOf(rows: Record<string, unknown>[], rowGroupSize = 1000): Uint8Array {
  const columnData = Object.keys(rows[0] ?? {}).map((name) => ({
    name,
    data: rows.map((row) => row[name]),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize }));
}
