import { badFile } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { isObject, parseJson } from "../parse-json.ts";
import type { Source } from "../source.ts";
import { readWholeText } from "../text.ts";

const NUMERIC_KEY = /"(\d+)"(?=\s*:\s*[[{])/g;
const KEY_MARK = "#";

/** One value of a JSON file that may map ids to records, by which a format can know it. */
export async function sampleEntry(source: Source): Promise<unknown> {
  if (!(await source.table()).container.startsWith("json")) return undefined;
  return (await source.firstRecord())?.cells.values().next().value;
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
