import { isTomscopeError } from "#lib/schema/errors.ts";
import { readText } from "../containers/text.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { isKnownColumn } from "../table/columns.ts";
import { type JsonChooser, JsonScanner } from "./json-scanner.ts";
import { isObject } from "./parse-json.ts";

const DEEPEST_LIST = 2;
/** Enough to tell what an inner object is. */
const INNER_KEYS_KEPT = 50;

/** An object or a list near the top of a JSON file. */
export interface Branch {
  path: string[];
  kind: "object" | "list";
  /** The first keys of an object, or those of a list's first element. */
  keys: string[];
  /** What a list's first element is. */
  holds?: "object" | "list" | "scalar";
}

export interface Survey {
  keys: string[];
  branches: Branch[];
  /** How many values its members hold. */
  innerValues: number;
  /** A member that names the model. */
  model?: string;
}

/** The shape of a file that is one JSON object, of any size. `null` for any other file. */
export async function surveyJson(file: InputFile): Promise<Survey | null> {
  const keys: string[] = [];
  const branches = new Map<string, Branch>();
  let roots = 0;
  let innerValues = 0;
  let model: string | undefined;

  const choose: JsonChooser = (path, kind) => {
    if (path.length === 0) roots += 1;
    if (roots > 1) return "skip";
    const step = path.at(-1);
    if (step === undefined) return "enter";
    if (path.length === 2) innerValues += 1;
    if (typeof step === "number") return step === 0 ? "take" : "skip";
    const siblings = path.length === 1 ? keys : branches.get(idOf(path.slice(0, -1)))?.keys;
    if (siblings && siblings.length < (path.length === 1 ? MAX_COLUMNS : INNER_KEYS_KEPT)) {
      siblings.push(step);
    }
    // Taking a value is what stops an endless one.
    if (kind === "scalar") return path.length === 1 ? "take" : "skip";
    const isNearTop = path.length < DEEPEST_LIST || kind === "list";
    const isKept = path.length === 1 ? keys.at(-1) === step : branches.size < MAX_COLUMNS;
    if (!isNearTop || !isKept) return "skip";
    branches.set(idOf(path), { path: path.map(String), kind, keys: [] });
    return "enter";
  };

  const scanner = new JsonScanner({ file }, choose);
  try {
    for await (const text of readText(quietly(file))) {
      for (const { path, value } of scanner.scan(text)) {
        const list = path.at(-1) === 0 ? branches.get(idOf(path.slice(0, -1))) : undefined;
        if (list) Object.assign(list, describeElement(value));
        const isModel = path.length === 1 && isKnownColumn(String(path[0]), ["model"]);
        if (isModel && typeof value === "string") model ??= value;
      }
      if (roots > 1) return null;
    }
    Array.from(scanner.finish());
  } catch (error) {
    // A fault in a file of plain records is placed better by their own reader.
    const hasRecords = [...branches.values()].some(({ holds }) => holds === "object");
    if (!isTomscopeError(error) || (roots === 1 && hasRecords)) throw error;
    return null;
  }
  return { keys, branches: [...branches.values()], innerValues, model };
}

function describeElement(value: unknown): Pick<Branch, "keys" | "holds"> {
  if (!isObject(value)) return { keys: [], holds: Array.isArray(value) ? "list" : "scalar" };
  return { keys: Object.keys(value).slice(0, MAX_COLUMNS), holds: "object" };
}

function idOf(path: (string | number)[]): string {
  return JSON.stringify(path);
}
