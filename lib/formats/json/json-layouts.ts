import { formatCount } from "#lib/text/wording.ts";
import { badFile, listNames, type Place, quote, tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { describeBytes, MAX_CELLS_BY_COLUMN, MAX_RECORD_BYTES } from "../limits.ts";
import type { Notices } from "../notices.ts";
import { hasMappedColumns } from "../table/column-map.ts";
import { findColumn, isKnownColumn } from "../table/columns.ts";
import { readJsonParts } from "./json-parts.ts";
import type { JsonChooser } from "./json-scanner.ts";
import { type Branch, type Survey, surveyJson } from "./json-survey.ts";
import { isObject } from "./parse-json.ts";

export interface PlacedValue {
  place: Place;
  value: unknown;
}

/** Reads the records out of a file that is one JSON object. */
export type Layout = (file: InputFile, notices: Notices) => AsyncIterable<PlacedValue>;

const ROW_NUMBER = /^\d+$/;

/** How one JSON object holds many records. `null` if it is itself a record, or one of several. */
export async function findLayout(file: InputFile): Promise<Layout | null> {
  const survey = await surveyJson(file);
  if (!survey) return null;
  const members = survey.branches.filter(({ path }) => path.length === 1);
  if (isSplit(members)) return readSplit;
  if (isByColumn(file, survey, members)) {
    if (survey.innerValues > MAX_CELLS_BY_COLUMN) throw tooLargeByColumn(file);
    return readByColumn;
  }
  const list = chooseList(file, survey);
  if (list) return (input, notices) => readList(input, list, survey.model, notices);
  const records = members.filter((member) => isRecordBranch(file, member));
  const isKeyed = records.length > 0 && records.length === survey.keys.length;
  return isKeyed && !namesRecord(file, survey.keys) ? readKeyed : null;
}

function namesRecord(file: InputFile, keys: string[]): boolean {
  return (
    keys.some((key) => isKnownColumn(key, ["story", "question"])) ||
    hasMappedColumns(keys, file.map)
  );
}

function namesPrompt(keys: string[]): boolean {
  return keys.some((key) => isKnownColumn(key, ["prompt", "output"]));
}

function isRecordBranch(file: InputFile, { kind, keys, path: [key = ""] }: Branch): boolean {
  if (kind !== "object") return false;
  return namesRecord(file, keys) || namesPrompt(keys) || ROW_NUMBER.test(key);
}

function isSplit(members: Branch[]): boolean {
  const holds = (key: string): Branch["holds"] =>
    members.find(({ path }) => path[0] === key)?.holds;
  return holds("columns") === "scalar" && holds("data") === "list";
}

/** Each member is a column: a list, or an object with the same row labels as the others. */
function isByColumn(file: InputFile, { keys }: Survey, members: Branch[]): boolean {
  const [first] = members;
  if (!first || members.length < keys.length) return false;
  if (members.every(({ kind }) => kind === "list")) {
    const isText = members.some(({ holds }) => holds === "scalar");
    return isText && (namesRecord(file, keys) || members.every(({ holds }) => holds !== "object"));
  }
  const labels = first.keys.join();
  const isAligned = members.every(({ kind, keys }) => kind === "object" && keys.join() === labels);
  const isNumbered = first.keys.every((label) => ROW_NUMBER.test(label));
  const isNamed = keys.some((key) => isKnownColumn(key, ["story", "question", "prompt"]));
  return isAligned && (isNumbered || isNamed);
}

function chooseList(file: InputFile, { keys, branches }: Survey): Branch | undefined {
  const lists = branches.filter(({ holds }) => holds === "object");
  if (file.sheet !== undefined && lists.length > 0) {
    const named = lists.find((list) => nameOf(list) === file.sheet);
    if (named) return named;
    throw askForList(file, `there is no list of records named ${quote(file.sheet)}`, lists);
  }
  if (namesRecord(file, keys)) return undefined;
  const known = lists.filter((list) => namesRecord(file, list.keys) || namesPrompt(list.keys));
  const unknown = lists.filter((list) => list.path.length === 1 && !list.keys.includes("role"));
  const isRecord = namesPrompt(keys) || keys.some((key) => isKnownColumn(key, ["choices"]));
  const candidates = known.length > 0 || isRecord ? known : unknown;
  if (candidates.length > 1) throw askForList(file, "several lists could be the table", candidates);
  return candidates[0];
}

function nameOf({ path }: Branch): string {
  return path.join(".");
}

function askForList(file: InputFile, cause: string, lists: Branch[]): Error {
  const candidates = lists.map(nameOf);
  return badFile({ file }, `${cause}. Choose one with --sheet: ${listNames(candidates)}.`, {
    option: "sheet",
    candidates,
  });
}

/** Takes what lies directly under the path, and skips all else. */
function under(parent: string[]): JsonChooser {
  return (path) => {
    if (path.length > parent.length) return "take";
    return path.every((step, depth) => step === parent[depth]) ? "enter" : "skip";
  };
}

async function* readList(
  file: InputFile,
  list: Branch,
  model: string | undefined,
  notices: Notices,
): AsyncGenerator<PlacedValue> {
  const name = quote(nameOf(list));
  notices.add(`Only the records under ${name}${model ? ", and the model's name," : ""} were read.`);
  let count = 0;
  for await (const { value } of readJsonParts({ file }, under(list.path))) {
    count += 1;
    yield {
      place: { file, spot: `record ${count} of ${name}` },
      value: withDefaultModel(value, model),
    };
  }
}

function withDefaultModel(record: unknown, model: string | undefined): unknown {
  if (!model || !isObject(record)) return record;
  const namesModel = Object.keys(record).some((key) => isKnownColumn(key, ["model"]));
  return namesModel ? record : { ...record, model };
}

/** pandas' `orient="split"`: the names under `columns`, and a list for each row under `data`. */
async function* readSplit(file: InputFile, notices: Notices): AsyncGenerator<PlacedValue> {
  notices.add('The rows under "data" were read, with the names under "columns".');
  const names = await readColumnNames(file);
  let count = 0;
  for await (const { value } of readJsonParts({ file }, under(["data"]))) {
    count += 1;
    const place = { file, spot: `record ${count} of "data"` };
    if (!Array.isArray(value) || value.length !== names.length) {
      throw badFile(place, `this should be a list of ${names.length} values, one for each column.`);
    }
    yield { place, value: Object.fromEntries(names.map((name, index) => [name, value[index]])) };
  }
}

async function readColumnNames(file: InputFile): Promise<string[]> {
  const choose: JsonChooser = ([key]) => {
    if (key === undefined) return "enter";
    return key === "columns" ? "take" : "skip";
  };
  for await (const { value } of readJsonParts({ file: quietly(file) }, choose)) {
    const names = [value]
      .flat()
      .map((name) => (typeof name === "string" ? name : JSON.stringify(name)));
    if (new Set(names).size === names.length) return names;
    break;
  }
  throw badFile({ file }, 'two names under "columns" are the same. Rename one.');
}

/** pandas' `orient="index"`, or any object that maps ids to records. */
async function* readKeyed(file: InputFile): AsyncGenerator<PlacedValue> {
  let position = 0;
  for await (const { path, value } of readJsonParts({ file }, under([]))) {
    yield labelled(file, String(path[0]), position, value);
    position += 1;
  }
}

/** pandas' default, `orient="columns"`, or a list for each column. No row is whole before the end. */
async function* readByColumn(file: InputFile, notices: Notices): AsyncGenerator<PlacedValue> {
  notices.add("Each member of the JSON object was read as a column.");
  const rows = new Map<string, [string, unknown][]>();
  const lengths = new Map<string, number>();
  let size = 0;
  const choose: JsonChooser = (path) => (path.length < 2 ? "enter" : "take");
  for await (const { path, value } of readJsonParts({ file }, choose)) {
    const [column = "", label = ""] = path.map(String);
    size += JSON.stringify([label, value]).length;
    if (size > MAX_RECORD_BYTES) throw tooLargeByColumn(file);
    const cells = rows.get(label) ?? [];
    cells.push([column, value]);
    rows.set(label, cells);
    lengths.set(column, (lengths.get(column) ?? 0) + 1);
  }
  const short = [...lengths].find(([, length]) => length !== rows.size);
  if (short) {
    throw badFile(
      { file },
      `read as columns, ${quote(short[0])} has a length of ${short[1]}, but another has ${rows.size}. Write one record for each row instead.`,
    );
  }
  for (const [position, [label, cells]] of [...rows].entries()) {
    yield labelled(file, label, position, Object.fromEntries(cells));
  }
}

function tooLargeByColumn(file: InputFile): Error {
  return tooLarge(
    { file },
    `it is written column by column, which is read up to the limit of ${describeBytes(MAX_RECORD_BYTES)} or ${formatCount(MAX_CELLS_BY_COLUMN)} cells. In pandas, write it with to_json(orient="records", lines=True).`,
  );
}

/** A label that is more than the record's position is its id, unless it has one. */
function labelled(file: InputFile, label: string, position: number, value: unknown): PlacedValue {
  const place = { file, spot: `record ${quote(label)}` };
  if (!isObject(value) || label === String(position)) return { place, value };
  const name = findColumn(Object.keys(value), "id") === undefined ? "id" : "index";
  return { place, value: { [name]: label, ...value } };
}
