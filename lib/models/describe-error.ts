import { shorten } from "#lib/text/wording.ts";

const MAX_LENGTH = 300;

/** Another program's complaint, cut to one line that fits in a message of ours. */
export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return shorten(line.replace(/\.$/, ""), MAX_LENGTH);
}

/** The innermost message, since `fetch` wraps "connection refused" in "fetch failed". */
export function rootMessage(error: unknown): string {
  if (error instanceof AggregateError) return rootMessage(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? rootMessage(error.cause) : error.message;
}
