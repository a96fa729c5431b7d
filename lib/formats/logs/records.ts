import { isBlank, LINE_BREAK, readFirstText } from "../containers/text.ts";
import { badFile, type Place, unlessRefused } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { readLines } from "../json/json-lines.ts";
import { readJsonParts } from "../json/json-parts.ts";
import type { JsonChooser } from "../json/json-scanner.ts";
import { isObject, parseJson, parseJsonCell } from "../json/parse-json.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import type { Fields } from "./values.ts";

export interface LogRecord {
  place: Place;
  value: unknown;
}

/** Where a record lies, and where to tell the user how it was read. */
export interface Reading {
  place: Place;
  notices: Notices;
}

/** A quick test that spares most files from being parsed once for each kind of log. */
export async function mentionsKey(source: Source, keys: string[]): Promise<boolean> {
  const text = await source.firstText();
  return /^\s*[[{]/.test(text) && keys.some((key) => text.includes(`"${key}"`));
}

/** The values of JSON Lines, the elements of a list, or objects that follow each other. */
export async function* readLogRecords(
  file: InputFile,
  notices: Notices = new Notices(),
): AsyncGenerator<LogRecord> {
  if (hasRecordOnEachLine(await readFirstText(file))) {
    yield* readLineRecords(file, notices);
    return;
  }
  const choose: JsonChooser = (path, kind) =>
    path.length === 0 && kind === "list" ? "enter" : "take";
  let count = 0;
  for await (const { line, value } of readJsonParts({ file }, choose)) {
    count += 1;
    yield { place: { file, spot: `record ${count} (line ${line})` }, value };
  }
}

function hasRecordOnEachLine(firstText: string): boolean {
  const [first = "", second] = firstText.trim().split(LINE_BREAK, 2);
  if (second === undefined) return first.startsWith("{");
  return first.trimEnd().endsWith(first.startsWith("{") ? "}" : "]");
}

/** A log may be copied while it is being written, so its last line may stop anywhere. */
async function* readLineRecords(file: InputFile, notices: Notices): AsyncGenerator<LogRecord> {
  let unfinished: { place: Place; text: string } | null = null;
  for await (const { line, text } of readLines(file)) {
    if (isBlank(text)) continue;
    // Only the last line may be broken. This throws, and says what is wrong with it.
    if (unfinished) parseJson(unfinished.text, unfinished.place);
    const place = { file, spot: `line ${line}` };
    const value = parseJsonCell(text.trim(), place);
    if (value === undefined) unfinished = { place, text: text.trim() };
    else yield { place, value };
  }
  if (!unfinished) return;
  if (await closesItsBrackets(unfinished.text, file)) parseJson(unfinished.text, unfinished.place);
  notices.count(unfinished.place, "The last line is cut short, and was left out");
}

/** A line that does was written to its end, and is wrong in some other way. */
async function closesItsBrackets(text: string, file: InputFile): Promise<boolean> {
  const parts = readJsonParts({ file }, () => "skip", [text]);
  return (await unlessRefused(() => parts.next())) !== undefined;
}

/** `undefined` where there is none that can be read: the reader of tables then says why. */
export function firstValue(records: AsyncIterable<{ value: unknown }>): Promise<unknown> {
  return unlessRefused(async () => {
    for await (const { value } of records) return value;
    return undefined;
  });
}

/** Those of the named members that a file's first object has, however large the others are. */
export async function readMembers(file: InputFile, names: string[]): Promise<Fields> {
  const members: Fields = {};
  let roots = 0;
  const choose: JsonChooser = ([name], kind) => {
    if (name !== undefined) return names.includes(String(name)) ? "take" : "skip";
    roots += 1;
    if (roots > 1) return "take";
    return kind === "object" ? "enter" : "skip";
  };
  await unlessRefused(async () => {
    for await (const { path, value } of readJsonParts({ file: quietly(file) }, choose)) {
      if (path.length === 0) return;
      members[String(path[0])] = value;
      if (names.every((name) => name in members)) return;
    }
  });
  return members;
}

export function requireFields({ place, value }: LogRecord): Fields {
  if (isObject(value)) return value;
  throw badFile(place, "this is not a JSON object, as the other records are. Mend or remove it.");
}
