import { stringify } from "csv-stringify/sync";
import { ExportedRecord } from "#lib/schema/files/exported-record.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { escapeFormula } from "./formula-escape.ts";

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

/** What people read comes first. The record's other fields follow, so that none can be left out. */
const LEADING_COLUMNS = [
  ...["id", "run", "runId", "dataset", "datasetId", "model", "strategy", "sourceId"],
  ...["story", "question", "choices", "answer", "output"],
  ...["modelAnswer", "outcome", "correct", "verdict", "verdictReason", "label"],
];
export const CSV_COLUMNS = [...new Set([...LEADING_COLUMNS, ...Object.keys(ExportedRecord.shape)])];

export async function* recordsAsJsonLines(
  records: AsyncIterable<TraceRecord>,
): AsyncIterable<string> {
  for await (const record of records) yield `${JSON.stringify(record)}\n`;
}

type CsvRow = Record<string, unknown>;

export async function* rowsAsCsv(
  columns: string[],
  rows: AsyncIterable<CsvRow>,
): AsyncIterable<string> {
  yield BYTE_ORDER_MARK + csvLine(columns.map(escapeFormula));
  for await (const row of rows) yield csvLine(columns.map((column) => cellOf(row[column])));
}

async function* flattened(records: AsyncIterable<TraceRecord>): AsyncIterable<CsvRow> {
  for await (const record of records) {
    yield {
      ...record,
      run: record.run.name,
      runId: record.run.id,
      dataset: record.dataset.name,
      datasetId: record.dataset.id,
      label: record.labels.flatMap(({ label }) => label ?? []).join("; "),
    };
  }
}

export function recordsAsCsv(records: AsyncIterable<TraceRecord>): AsyncIterable<string> {
  return rowsAsCsv(CSV_COLUMNS, flattened(records));
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "string" ? escapeFormula(value) : JSON.stringify(value);
}

function csvLine(cells: string[]): string {
  // Some locales' spreadsheets split at semicolons or tabs, which could start a cell mid-text.
  return stringify([cells], { record_delimiter: "\r\n", quoted_match: /[\r\n;\t]/ });
}
