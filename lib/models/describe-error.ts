const MAX_LENGTH = 300;

/** Another program's complaint, cut to one line that fits in a message of ours. */
export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH)}…` : line.replace(/\.$/, "");
}

/** The innermost message, since `fetch` wraps "connection refused" in "fetch failed". */
export function rootMessage(error: unknown): string {
  if (error instanceof AggregateError) return rootMessage(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? rootMessage(error.cause) : error.message;
}
