import type { XmlElement } from "./xml-elements.ts";

export type TimeKind = "date" | "time";

const DAY_SECONDS = 86_400;
const DAYS_TO_1970 = { from1900: 25_569, from1904: 24_107 };
/** Excel counts a 29 February 1900 that never was. */
const MISSING_LEAP_DAY = 60;

/** The formats that are known by number alone, as ranges (ECMA-376, part 1, 18.8.30). */
const BUILT_IN: [TimeKind, number, number][] = [
  ["date", 14, 17],
  ["time", 18, 21],
  ["date", 22, 22],
  ["date", 27, 31],
  ["time", 32, 35],
  ["date", 36, 36],
  ["time", 45, 47],
  ["date", 50, 58],
];
/** Quoted text, an escaped or padding character, or a colour, condition or locale. */
const LITERAL = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]/gi;
const MAX_CODE_LENGTH = 255;

/** A date is a number, and only its cell's style tells so. Gives the kind of each style. */
export function timeKindsOf(formats: XmlElement[], styles: XmlElement[]): (TimeKind | null)[] {
  const codes = new Map(
    formats.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return styles.map(({ attributes: { numFmtId } }) => {
    const code = codes.get(numFmtId);
    if (code !== undefined) return kindOfCode(code);
    const id = Number(numFmtId);
    return BUILT_IN.find(([, first, last]) => id >= first && id <= last)?.[0] ?? null;
  });
}

function kindOfCode(code: string): TimeKind | null {
  const symbols = code.slice(0, MAX_CODE_LENGTH).replace(LITERAL, "");
  if (/[dy]/i.test(symbols)) return "date";
  if (/[hs]/i.test(symbols)) return "time";
  return /m/i.test(symbols) ? "date" : null;
}

/** In ISO 8601, without a zone, since the workbook has none. `null` if it is out of range. */
export function timeText(days: number, kind: TimeKind, isFrom1904: boolean): string | null {
  if (!(days >= 0)) return null;
  if (kind === "time") {
    const seconds = Math.round(days * DAY_SECONDS);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
  const from1900 = DAYS_TO_1970.from1900 - (days < MISSING_LEAP_DAY ? 1 : 0);
  const since1970 = days - (isFrom1904 ? DAYS_TO_1970.from1904 : from1900);
  const text: string | null = new Date(Math.round(since1970 * DAY_SECONDS * 1000)).toJSON();
  return text?.replace(/(?:(?:T00:00:00)?\.000)?Z$/, "") ?? null;
}
