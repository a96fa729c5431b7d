import { OPTION_LETTERS } from "#lib/text/options.ts";
import { isObject } from "../json/parse-json.ts";
import { parseLiteral } from "./python-literal.ts";

const MAX_TEXT_LENGTH = 100_000;

/** "A.", "A)", "A:" or "(A)", at the start or after a separator. "A.M." is no label. */
const LABEL_START = /(?<![^\s,;|])/;
const LABEL_BODY = /\(?([A-Z])(?:\)|[.:](?![A-Z]\.))/;
const TEXT_FOLLOWS = /(?=\s*[^\s,;|])/;
const LABEL = new RegExp(LABEL_START.source + LABEL_BODY.source + TEXT_FOLLOWS.source, "gi");

const LITERAL_START = /^(?:\[|\{|\(\s*["'])/;
/** From the least likely to occur inside an option to the most. */
const SEPARATORS = [/\r?\n/, "|", ";", " / ", /,(?!\d{3})(?: or )?/, " or ", "/"];

/** The options without their letters, or `null` if the value is no list of options. */
export function parseChoices(value: unknown): string[] | null {
  return typeof value === "string" ? fromText(value.trim()) : fromStructure(value);
}

function fromStructure(value: unknown): string[] | null {
  if (Array.isArray(value)) return fromList(value);
  if (!isObject(value)) return null;
  if (Array.isArray(value.text)) return fromList(value.text);
  const keys = Object.keys(value).sort();
  const isByLetter = keys.every((key, index) => key.toUpperCase() === OPTION_LETTERS[index]);
  return isByLetter ? fromList(keys.map((key) => value[key])) : null;
}

function fromList(list: unknown[]): string[] | null {
  const texts = list.map(optionText);
  // Unused options at the end are padding. A gap before that would shift the letters.
  const options = texts.slice(0, texts.findLastIndex((text) => text !== "") + 1);
  if (options.length === 0 || !options.every((text): text is string => Boolean(text))) return null;
  const bare = options.map(withoutLabel);
  return bare.every((text) => text !== "") ? bare : options;
}

function optionText(option: unknown): string | null {
  const value = isObject(option) ? option.text : option;
  if (value === null || Number.isNaN(value)) return "";
  return typeof value === "object" || value === undefined ? null : String(value).trim();
}

/** Empty unless the option starts with the letter of its position. */
function withoutLabel(option: string, index: number): string {
  const [label] = option.matchAll(LABEL);
  const fits = label?.index === 0 && label[1]?.toUpperCase() === OPTION_LETTERS[index];
  return fits ? option.slice(label[0].length).trim() : "";
}

function fromText(text: string): string[] | null {
  if (text.length > MAX_TEXT_LENGTH) return null;
  if (LITERAL_START.test(text)) {
    const literal = parseLiteral(text);
    if (literal !== undefined) return fromStructure(literal);
    if (/["'{]/.test(text)) return null;
  }
  return fromLabelled(text) ?? fromSeparated(withoutBrackets(text));
}

function fromLabelled(text: string): string[] | null {
  const labels: RegExpExecArray[] = [];
  for (const label of text.matchAll(LABEL)) {
    if (label[1]?.toUpperCase() === OPTION_LETTERS[labels.length]) labels.push(label);
  }
  if (labels.length < 2 || labels[0]?.index !== 0) return null;
  return fromList(
    labels.map((label, index) => {
      const option = text.slice(label.index + label[0].length, labels[index + 1]?.index);
      return option.trim().replace(/[,;|/]$/, "");
    }),
  );
}

function withoutBrackets(text: string): string {
  const isEnclosed = /^\([^()]*\)$|^\[[^[\]]*\]$/.test(text);
  return isEnclosed ? text.slice(1, -1) : text;
}

function fromSeparated(text: string): string[] | null {
  const parts = SEPARATORS.map((separator) => text.split(separator)).find(
    ({ length }) => length > 1,
  );
  return parts ? fromList(parts) : null;
}
