import { readText, readWholeText } from "#lib/formats/containers/text.ts";
import { badFile } from "#lib/formats/faults.ts";
import type { InputFile } from "#lib/formats/format.ts";
import { quietly } from "#lib/formats/format.ts";
import { readJsonParts } from "#lib/formats/json/json-parts.ts";
import type { JsonChooser } from "#lib/formats/json/json-scanner.ts";
import { isObject, parseJson } from "#lib/formats/json/parse-json.ts";
import type { Source } from "#lib/formats/source.ts";
import { isTomscopeError } from "#lib/schema/errors.ts";

const NUMERIC_KEY = /"(\d+)"(?=\s*:\s*[[{])/g;
const KEY_MARK = "#";

/** The first value of a JSON object, or the one under a key, to know a format by. */
export async function sampleEntry(
  source: Source,
  { key, mayComeLate }: { key?: string; mayComeLate?: boolean } = {},
): Promise<unknown> {
  const text = await source.firstText();
  if (!text.trimStart().startsWith("{")) return undefined;
  const choose: JsonChooser = ([found]) => {
    if (found === undefined) return "enter";
    return key === undefined || found === key ? "take" : "skip";
  };
  const file = quietly(source.file);
  const chunks = mayComeLate ? readText(file) : [text];
  try {
    for await (const { value } of readJsonParts({ file }, choose, chunks)) return value;
  } catch (error) {
    // The text may stop before the value does. Real faults are for the file's reader to report.
    if (!isTomscopeError(error)) throw error;
  }
  return undefined;
}

/** Ids and their records in the file's order, which JavaScript would change if ids are numbers. */
export async function readKeyedJson(file: InputFile): Promise<Map<string, unknown>> {
  const text = (await readWholeText(file)).replace(NUMERIC_KEY, `"${KEY_MARK}$1"`);
  const whole = parseJson(text, { file });
  if (!isObject(whole)) {
    throw badFile({ file }, "this should be one JSON object that has a key for each story.");
  }
  return new Map(
    Object.entries(whole).map(([key, value]) => [
      key.startsWith(KEY_MARK) ? key.slice(KEY_MARK.length) : key,
      value,
    ]),
  );
}
