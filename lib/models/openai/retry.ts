import { APIError } from "openai";
import { isTomscopeError } from "#lib/schema/errors.ts";

const ATTEMPTS = 5;
/** Rate limits count by the minute, and a server may take as long to load its model. */
const ATTEMPTS_WHILE_BUSY = 8;
const BUSY_STATUSES = [429, 503];
const FIRST_WAIT_MS = 500;
/** A longer Retry-After ends the call: a run can be resumed, and a silent wait looks like a hang. */
const MAX_WAIT_MS = 300_000;

/** Milliseconds to wait before trying again, or null to give up. */
export function retryDelay(error: unknown, attemptsMade: number, now = Date.now()): number | null {
  if (attemptsMade >= attemptsAllowed(error)) return null;
  const asked = error instanceof APIError ? readRetryAfter(error.headers, now) : null;
  // The wait that is asked for frees room for one request, which another of ours may take.
  const wait = Math.max(asked ?? 0, FIRST_WAIT_MS * 2 ** (attemptsMade - 1));
  return wait <= MAX_WAIT_MS ? wait : null;
}

function attemptsAllowed(error: unknown): number {
  if (isTomscopeError(error)) return 1;
  // With no status, the connection failed, stalled or broke off.
  if (!(error instanceof APIError) || error.status === undefined) return ATTEMPTS;
  if (isOutOfCredit(error)) return 1;
  if (BUSY_STATUSES.includes(error.status)) return ATTEMPTS_WHILE_BUSY;
  return error.status === 408 || error.status >= 500 ? ATTEMPTS : 1;
}

/** OpenAI says so with the status of a rate limit. */
export function isOutOfCredit({ status, code }: APIError): boolean {
  return status === 402 || code === "insufficient_quota";
}

/** The header holds seconds or an HTTP date. */
export function readRetryAfter(headers: Headers | undefined, now: number): number | null {
  const value = headers?.get("retry-after");
  if (!value) return null;
  const seconds = Number(value);
  const wait = Number.isNaN(seconds) ? Date.parse(value) - now : seconds * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
