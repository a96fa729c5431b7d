import { createHash, randomBytes } from "node:crypto";

const CONTENT_ID_LENGTH = 24;
const SHORT_ID_LENGTH = 10;

export const SHORT_ID = new RegExp(`^[0-9a-f]{${SHORT_ID_LENGTH}}$`);

/** The same for the same parts, on any machine. */
export function contentId(...parts: unknown[]): string {
  const hash = createHash("sha256").update(JSON.stringify(parts));
  return hash.digest("hex").slice(0, CONTENT_ID_LENGTH);
}

/** For runs and datasets, whose ids people read and type. */
export function shortId(...parts: unknown[]): string {
  return contentId(...parts).slice(0, SHORT_ID_LENGTH);
}

export function randomId(): string {
  return randomBytes(SHORT_ID_LENGTH / 2).toString("hex");
}

export function traceId(runId: string, position: number): string {
  return `${runId}-${position + 1}`;
}
