// How counts, sizes and lists are written for people, on pages and in the terminal alike.

import { afterCodePoints } from "./range.ts";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ALL = new Intl.ListFormat("en-GB");
const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const BYTE_UNITS = ["B", "kB", "MB", "GB"];

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

/** "1 trace", "1,200 traces". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** "66.7%", for the terminal and for tables in documents. Charts round to whole numbers. */
export function percentInTenths(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** In the reader's own time zone, and order of day and month. */
export function formatWhen(isoTime: string): string {
  return WHEN.format(new Date(isoTime));
}

/** "Ann, Bo and Cy". */
export function allOf(names: Iterable<string>): string {
  return ALL.format(names);
}

/** "Ann, Bo or Cy". */
export function anyOf(names: Iterable<string>): string {
  return ANY.format(names);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Puts "run 2" before "run 10". */
export const compareNaturally = new Intl.Collator("en", { numeric: true }).compare;

/** At most so many characters, and an ellipsis where there were more. None is cut in half. */
export function shorten(text: string, most: number): string {
  const end = afterCodePoints(text, 0, most);
  return end < text.length ? `${text.slice(0, end)}…` : text;
}

/** "Pencils", and not "glass" or "asparagus". */
export function isPlural(thing: string): boolean {
  return /[^su]s$/.test(thing);
}

export function isOrAre(thing: string): string {
  return isPlural(thing) ? "are" : "is";
}
