import { matchFrom } from "#lib/text/patterns.ts";
import { type Range, slice } from "#lib/text/range.ts";
import { type Section, type SectionKind, sectionNamed } from "./section.ts";

// Models' JSON seldom parses, and a repaired copy would lose the offsets, so it is read in place.

const NAME = String.raw`[\w\u4e00-\u9fff][\w\u4e00-\u9fff -]{0,40}`;
const QUOTED_KEY = `["'“](${NAME})["'”] {0,4}:`;
const KEY = new RegExp(String.raw`${QUOTED_KEY}|(\w{1,30}) ?:(?= ?["'[{])`, "y");
const JSON_START = new RegExp(
  String.raw`\{(?=\s{0,80}(?:${QUOTED_KEY}|\w{1,30}: ?["'[]|"[\w ]{0,40}"?$))|${QUOTED_KEY}`,
  "g",
);
const GAP = String.raw`\s{0,200}`;
const NEXT_KEY = String.raw`(?:,${GAP})?${QUOTED_KEY}|,${GAP}\w{1,30}: ?["'[]`;
const CLOSING_BRACKET = String.raw`(?:,${GAP})?[}\]](?!["\w])`;
const CUT_OFF = String.raw`(?:,${GAP}(?:["']\w{0,30}["']?)?)?$`;
const AFTER_VALUE = new RegExp(
  String.raw`${GAP}(?:${NEXT_KEY}|${CLOSING_BRACKET}|${CUT_OFF})|,? {0,4}\r?\n`,
  "y",
);
const AFTER_ELEMENT = new RegExp(`${GAP},${GAP}["'{]`, "y");
const QUOTE_OR_KEY_LINE = new RegExp(String.raw`\\.|["'”]|\n(?=[ \t{]{0,16}${QUOTED_KEY})`, "g");
const BARE_VALUE_END = new RegExp(String.raw`[\n}\]]|,(?=${GAP}["'\n])`, "g");
const CLOSING_QUOTE: Record<string, string> = { '"': '"', "'": "'", "“": "”" };

const CONDITION_KEY = /^(?:if|when|conditions?|antecedent|premise)$/i;
const CONSEQUENCE_KEY = /^(?:then|consequence|consequent|conclusion|action|effect|result)$/i;
const BOOKKEEPING_KEY = /^(?:id|name|type|index|number|confidence|score|question|story|options)$/i;
const LOOSE_ANSWER_KEY = /^(?:result|response|output|location|label|conclusion|option)$/i;

type Value = Range & { closed: boolean; next: number };
type Level = { kind: SectionKind; isArray: boolean };

/** Cuts a text into the values of any JSON in it and the prose around them. */
export function jsonSections(text: string): Section[] {
  const sections: Section[] = [];
  let proseStart = 0;
  const endProse = (end: number): void => {
    sections.push({ start: proseStart, end, kind: "prose", source: "none", closed: true });
  };
  let match = matchFrom(JSON_START, text, 0);
  while (match) {
    let next = match.index + match[0].length;
    const bareKey = match[2];
    if (bareKey === undefined || sectionNamed(bareKey)) {
      endProse(match.index);
      next = readValues(text, match.index, sections);
      proseStart = next;
    }
    match = matchFrom(JSON_START, text, next);
  }
  endProse(text.length);
  return sections;
}

/** Adds each value to `sections` until the text stops being JSON, and returns that position. */
function readValues(text: string, from: number, sections: Section[]): number {
  const levels: Level[] = [];
  let key: { name: string; start: number } | null = null;
  let condition: { text: string; start: number } | null = null;
  let at = from;
  while (at < text.length) {
    const character = text.charAt(at);
    const level = levels.at(-1);
    const keyMatch: RegExpExecArray | null = key ? null : matchFrom(KEY, text, at);
    if (keyMatch) {
      key = { name: keyMatch[1] ?? keyMatch[2] ?? "", start: at };
      at += keyMatch[0].length;
    } else if (/[\s,]/.test(character)) {
      at++;
    } else if (character === "{" || character === "[") {
      levels.push({ kind: kindOf(key?.name, level), isArray: character === "[" });
      key = null;
      at++;
    } else if (character === "}" || character === "]") {
      levels.pop();
      key = null;
      at++;
      if (levels.length === 0) break;
    } else {
      const isQuoted = character in CLOSING_QUOTE;
      if (!key && !(isQuoted && level)) break;
      const value = isQuoted ? readString(text, at, level?.isArray ?? false) : readBare(text, at);
      const { start, end, closed } = value;
      const name = key?.name ?? "";
      const kind = kindOf(key?.name, level);
      if (condition && CONSEQUENCE_KEY.test(name)) {
        const halves = { condition: condition.text, consequence: slice(text, value) };
        const whole = { start: condition.start, end: value.next };
        sections.splice(-1, 1, { ...whole, kind: "rules", source: "json", closed, halves });
      } else if (isContent(name, kind, slice(text, value)) && (key || level?.isArray || closed)) {
        const previous = sections.at(-1);
        const ownKey = sectionNamed(name) ? undefined : name;
        // The elements of one answer array are a single answer that names them all.
        if (!key && kind === "answer" && previous?.kind === "answer") previous.end = end;
        else sections.push({ start, end, kind, source: "json", closed, key: ownKey });
      }
      const isCondition = key && CONDITION_KEY.test(name);
      condition = key && isCondition ? { text: slice(text, value), start: key.start } : null;
      key = null;
      at = value.next;
    }
  }
  return at;
}

function kindOf(name: string | undefined, parent: Level | undefined): SectionKind {
  const inherited = parent?.kind ?? "prose";
  if (name === undefined) return inherited;
  const named = sectionNamed(name);
  if (inherited === "rules" && named !== "answer") return inherited;
  if (inherited === "prose" && LOOSE_ANSWER_KEY.test(name)) return "prose";
  return named ?? (inherited === "prose" ? "reasoning" : inherited);
}

function isContent(name: string, kind: SectionKind, value: string): boolean {
  if (CONDITION_KEY.test(name)) return true;
  if (BOOKKEEPING_KEY.test(name)) return false;
  return kind === "answer" || !/^(?:[\d.]{1,12}|null)$/.test(value);
}

/** A quote ends the string only where JSON goes on after it: others were left unescaped. */
function readString(text: string, opening: number, inArray: boolean): Value {
  const quote = CLOSING_QUOTE[text.charAt(opening)];
  const start = opening + 1;
  let match = matchFrom(QUOTE_OR_KEY_LINE, text, start);
  while (match) {
    const end = match.index;
    const next = end + match[0].length;
    if (match[0] === "\n") return { start, end, closed: true, next };
    if (match[0] === quote) {
      const goesOn = matchFrom(AFTER_VALUE, text, next);
      if (goesOn || (inArray && matchFrom(AFTER_ELEMENT, text, next))) {
        return { start, end, closed: true, next };
      }
    }
    match = matchFrom(QUOTE_OR_KEY_LINE, text, next);
  }
  return { start, end: text.length, closed: false, next: text.length };
}

function readBare(text: string, start: number): Value {
  const end = matchFrom(BARE_VALUE_END, text, start)?.index ?? text.length;
  return { start, end, closed: true, next: end };
}
