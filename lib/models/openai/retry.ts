import { APIError } from "openai";

const MAX_ATTEMPTS = 5;
const FIRST_WAIT_MS = 500;
/** A longer Retry-After ends the call: a run can be resumed, and a silent wait looks like a hang. */
const MAX_WAIT_MS = 300_000;

/** Milliseconds to wait before trying again, or null to give up. */
export function retryDelay(error: unknown, attemptsMade: number, now = Date.now()): number | null {
  if (attemptsMade >= MAX_ATTEMPTS || !mayPass(error)) return null;
  const asked = error instanceof APIError ? readRetryAfter(error.headers, now) : null;
  const wait = asked ?? FIRST_WAIT_MS * 2 ** (attemptsMade - 1);
  return wait <= MAX_WAIT_MS ? wait : null;
}

/** With no status, the connection failed, stalled or broke off. */
function mayPass(error: unknown): boolean {
  if (!(error instanceof APIError) || error.status === undefined) return true;
  if (error.code === "insufficient_quota") return false;
  return error.status === 408 || error.status === 429 || error.status >= 500;
}

/** The header holds seconds or an HTTP date. */
export function readRetryAfter(headers: Headers | undefined, now: number): number | null {
  const value = headers?.get("retry-after");
  if (!value) return null;
  const seconds = Number(value);
  const wait = Number.isNaN(seconds) ? Date.parse(value) - now : seconds * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
