// How counts, sizes and lists are written for people, on pages and in the terminal alike.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ALL = new Intl.ListFormat("en-GB");
const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });
const BYTE_UNITS = ["B", "kB", "MB", "GB"];

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

/** "1 trace", "1,200 traces". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${BYTE_UNITS[power]}`;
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
