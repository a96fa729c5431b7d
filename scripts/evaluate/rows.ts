import path from "node:path";
import type { FileRow } from "#lib/formats/format.ts";
import { openFile } from "#lib/formats/open-file.ts";

export async function rowsIn(file: string): Promise<FileRow[]> {
  const opened = await openFile({ path: file, name: path.basename(file) });
  const rows: FileRow[] = [];
  for await (const row of opened.rows) rows.push(row);
  return rows;
}
