import { formatCount } from "#lib/text/wording.ts";
import { badFile, type Place, tooLarge } from "../faults.ts";
import { MAX_JSON_CONTAINERS, MAX_NESTING } from "../limits.ts";

const STRUCTURE = /["[\]{}]/;
const NOT_FINITE = /NaN|-?Infinity/;
const NUMBER = /-?\d[\d.eE+-]*/;
const TOKEN = new RegExp(`${STRUCTURE.source}|${NOT_FINITE.source}|${NUMBER.source}`, "g");
const LONG_INTEGER = /^-?\d{16,}$/;

/** Parses JSON as Python writes it, and throws a user's error where it is broken. */
export function parseJson(text: string, place: Place): unknown {
  const standard = standardise(text, place);
  try {
    return JSON.parse(standard);
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(/\p{Cc}/gu, " ");
    throw badFile(place, `this is not valid JSON (${cause}). Mend or remove this record.`);
  }
}

/** The value that a cell holds as JSON, or `undefined` if it holds something else. */
export function parseJsonCell(text: string, place: Place): unknown {
  const standard = standardise(text, place);
  try {
    return JSON.parse(standard);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Turns bare NaN and Infinity into null, and integers that a double would round into text.
 * JSON5 reads the first but rounds the second.
 * Deep nesting is refused here, before it can overflow the stack of whatever walks the value.
 */
function standardise(text: string, place: Place): string {
  TOKEN.lastIndex = 0;
  let result = "";
  let copied = 0;
  let depth = 0;
  let containers = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === '"') TOKEN.lastIndex = endOfString(text, match.index);
    else if (token === "[" || token === "{") {
      depth += 1;
      containers += 1;
    } else if (token === "]" || token === "}") depth -= 1;
    else {
      const replacement = standardNumber(token);
      if (replacement === token) continue;
      result += text.slice(copied, match.index) + replacement;
      copied = TOKEN.lastIndex;
    }
    if (depth > MAX_NESTING) {
      throw tooLarge(place, `JSON is nested past the limit of ${MAX_NESTING} levels. Flatten it.`);
    }
    if (containers > MAX_JSON_CONTAINERS) {
      const limit = formatCount(MAX_JSON_CONTAINERS);
      throw tooLarge(
        place,
        `this record has over the limit of ${limit} lists and objects. Split it.`,
      );
    }
  }
  return result + text.slice(copied);
}

function standardNumber(token: string): string {
  if (NOT_FINITE.test(token)) return "null";
  const wouldRound = LONG_INTEGER.test(token) && String(Number(token)) !== token;
  return wouldRound ? `"${token}"` : token;
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes += 1;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}
