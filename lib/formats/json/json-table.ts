import { formatCount } from "#lib/text/wording.ts";
import { badFile, quote, tooLarge, tooManyColumns } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { MAX_COLUMNS, MAX_LEADING_BLANK_RECORDS } from "../limits.ts";
import { Notices } from "../notices.ts";
import { isBlankRecord, type Table, type TableRecord } from "../table/table.ts";
import { readJsonDocument } from "./json-document.ts";
import { findLayout, type Layout, type PlacedValue } from "./json-layouts.ts";
import { readJsonLines } from "./json-lines.ts";
import { isObject } from "./parse-json.ts";

const JSON_START = /^\s*(?:\{|\[\s*[{[\]"])/;
const JSON_NAME = /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i;

type Container = "json" | "jsonl";

export function isJson(file: InputFile, firstText: string): boolean {
  return JSON_START.test(firstText) || JSON_NAME.test(file.name);
}

/** JSON Lines, a JSON array, or one object that holds the records. */
export async function openJsonTable(file: InputFile, firstText: string): Promise<Table> {
  const layout = firstText.trimStart().startsWith("{") ? await findLayout(file) : null;
  const container = layout ? "json" : containerOf(firstText);
  const readValues: Layout = layout ?? (container === "json" ? readDocument : readLines);

  async function* records(input: InputFile, notices: Notices): AsyncGenerator<TableRecord> {
    let hasContent = false;
    let blanks = 0;
    for await (const value of readValues(input, notices)) {
      const record = toRecord(value);
      if (!isBlankRecord(record.cells)) {
        hasContent = true;
        yield record;
      } else if (!hasContent && ++blanks > MAX_LEADING_BLANK_RECORDS) {
        const limit = formatCount(MAX_LEADING_BLANK_RECORDS);
        throw tooLarge(
          { file },
          `it opens with over the limit of ${limit} empty records. Check the step that wrote it.`,
        );
      }
    }
  }

  for await (const { cells } of records(quietly(file), new Notices())) {
    return { container, textOnly: false, columns: [...cells.keys()], records };
  }
  throw badFile({ file }, "there are no records in it. Check the step that wrote it.");
}

function containerOf(firstText: string): Container {
  const [first = "", second = ""] = firstText.trim().split(/[\r\n]\s*/, 2);
  if (first.startsWith("[")) return "json";
  const lineEnd = first.trimEnd();
  const goesOn = lineEnd.endsWith("[") || (!lineEnd.endsWith("}") && /^\s*"/.test(second));
  return goesOn ? "json" : "jsonl";
}

async function* readDocument(file: InputFile): AsyncGenerator<PlacedValue> {
  let count = 0;
  for await (const { line, value } of readJsonDocument(file)) {
    count += 1;
    yield { place: { file, spot: `record ${count} (line ${line})` }, value };
  }
}

async function* readLines(file: InputFile): AsyncGenerator<PlacedValue> {
  for await (const { line, value } of readJsonLines(file)) {
    yield { place: { file, spot: `line ${line}` }, value };
  }
}

function toRecord({ place, value }: PlacedValue): TableRecord {
  if (!isObject(value)) {
    throw badFile(place, 'this is not a JSON object. Write it as {"story": …, "question": …}.');
  }
  const keys = Object.keys(value);
  if (keys.length > MAX_COLUMNS) throw tooManyColumns(place);
  const cells = new Map<string, unknown>();
  for (const key of keys) {
    const name = key.trim();
    if (cells.has(name)) throw badFile(place, `two fields are named ${quote(name)}. Rename one.`);
    cells.set(name, value[key]);
  }
  return { place, cells };
}
