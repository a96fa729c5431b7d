import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import { ColumnMap, type Remedy } from "#lib/schema/reading.ts";
import { formatCount, shorten } from "#lib/text/wording.ts";
import type { InputFile } from "./format.ts";
import { describeBytes, MAX_COLUMNS, MAX_RECORD_BYTES } from "./limits.ts";

export const MAX_NAMES_OFFERED = 200;
const MAX_NAMES_LISTED = 30;
const MAX_QUOTED_LENGTH = 60;

/** A file, or a spot in it such as "line 3", counted as the user's editor or spreadsheet does. */
export interface Place {
  file: InputFile;
  spot?: string;
}

export function badFile(place: Place, message: string, remedy?: Remedy): TomscopeError {
  return new TomscopeError("bad-file", `${describePlace(place)}: ${message}`, { remedy });
}

export function tooLarge(place: Place, message: string): TomscopeError {
  return new TomscopeError("too-large", `${describePlace(place)}: ${message}`);
}

export function recordTooLarge(place: Place): TomscopeError {
  return tooLarge(
    place,
    `this record is over the limit of ${describeBytes(MAX_RECORD_BYTES)}. Look for a quote or bracket that is never closed, or shorten the record.`,
  );
}

/** Offers the names that a map could hold, and no more of them than a person can choose among. */
export function mapRemedy(names: string[]): Remedy {
  const usable = names.filter((name) => ColumnMap.safeParse({ id: name }).success);
  return { option: "map", candidates: usable.slice(0, MAX_NAMES_OFFERED) };
}

export function tooManyColumns(place: Place): TomscopeError {
  const limit = formatCount(MAX_COLUMNS);
  return tooLarge(place, `there are over the limit of ${limit} columns. Remove or nest some.`);
}

function describePlace({ file, spot }: Place): string {
  return spot ? `${file.name}, ${spot}` : file.name;
}

/** A file's own text for a message: short, on one line, and with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text, MAX_QUOTED_LENGTH));
}

export function listNames(names: string[]): string {
  const listed = names.slice(0, MAX_NAMES_LISTED).map((name) => quote(name).slice(1, -1));
  const rest = names.length - listed.length;
  return rest > 0 ? `${listed.join(", ")} and ${rest} more` : listed.join(", ") || "none";
}

/** `undefined` where the file is at fault, which whoever reads it in earnest will report. */
export async function unlessRefused<Value>(read: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isTomscopeError(error)) return undefined;
    throw error;
  }
}
