import { isKnownColumn } from "./columns.ts";
import { badFile, MAX_COLUMNS, type Place, quote, tooLarge } from "./faults.ts";
import type { InputFile } from "./format.ts";
import { readJsonDocument } from "./json-document.ts";
import { readJsonLines } from "./json-lines.ts";
import { Notices } from "./notices.ts";
import { isObject } from "./parse-json.ts";
import type { Table, TableRecord } from "./table.ts";

const JSON_START = /^\s*(?:\{|\[\s*[{[\]"])/;
const JSON_NAME = /\.(?:json|jsonl|ndjson)$/i;

type Container = "json" | "jsonl";

/** JSON Lines, a JSON array, or an object around one. `null` if the file is not JSON. */
export async function openJsonTable(file: InputFile, firstText: string): Promise<Table | null> {
  if (!JSON_START.test(firstText) && !JSON_NAME.test(file.name)) return null;
  const container = containerOf(firstText);
  const records: Table["records"] = (input, notices) => readRecords(input, container, notices);
  for await (const { cells } of records({ ...file, onBytes: undefined }, new Notices())) {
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

async function* readRecords(
  file: InputFile,
  container: Container,
  notices: Notices,
): AsyncGenerator<TableRecord> {
  const values = container === "json" ? readJsonDocument(file) : readJsonLines(file);
  let count = 0;
  for await (const { line, value } of values) {
    count += 1;
    const spot = container === "json" ? `record ${count} (line ${line})` : `line ${line}`;
    const wrapped = count === 1 ? wrappedRecords(value) : null;
    if (!wrapped) {
      yield toRecord(value, { file, spot });
      continue;
    }
    notices.add(`Only the records under ${quote(wrapped.key)} were read.`);
    for (const [index, item] of wrapped.items.entries()) {
      yield toRecord(item, { file, spot: `record ${index + 1} of ${quote(wrapped.key)}` });
    }
  }
}

/** The list in a wrapper such as `{ "data": [...] }`, if just one list looks like records. */
function wrappedRecords(value: unknown): { key: string; items: unknown[] } | null {
  if (!isObject(value) || looksLikeRecord(value)) return null;
  const lists = Object.entries(value).flatMap(([key, items]) =>
    Array.isArray(items) && looksLikeRecord(items[0]) ? [{ key, items }] : [],
  );
  return lists.length === 1 ? (lists[0] ?? null) : null;
}

function looksLikeRecord(value: unknown): boolean {
  return (
    isObject(value) && Object.keys(value).some((key) => isKnownColumn(key, ["story", "question"]))
  );
}

function toRecord(value: unknown, place: Place): TableRecord {
  if (!isObject(value)) {
    throw badFile(place, 'this is not a JSON object. Write it as {"story": …, "question": …}.');
  }
  const keys = Object.keys(value);
  if (keys.length > MAX_COLUMNS) {
    throw tooLarge(place, `there are more than ${MAX_COLUMNS} fields. Remove or nest some.`);
  }
  const cells = new Map<string, unknown>();
  for (const key of keys) {
    const name = key.trim();
    if (cells.has(name)) throw badFile(place, `two fields are named ${quote(name)}. Rename one.`);
    cells.set(name, value[key]);
  }
  return { place, cells };
}
