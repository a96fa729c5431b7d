import { TomscopeError } from "#lib/schema/errors.ts";
import type { Page, PageRequest } from "#lib/schema/page.ts";

/** Every cursor is a whole number: the place from which the next page starts. */
export function readCursor(cursor: string | undefined): number {
  if (cursor === undefined || cursor === "") return 0;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new TomscopeError("invalid-request", "cursor: give the nextCursor of the page before.");
}

/** A page of a list that is already in memory. */
export function pageFrom<Entry>(entries: Entry[], { limit, cursor }: PageRequest): Page<Entry> {
  const start = readCursor(cursor);
  const end = start + limit;
  return { items: entries.slice(start, end), nextCursor: end < entries.length ? `${end}` : null };
}
