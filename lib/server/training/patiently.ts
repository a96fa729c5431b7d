import retry from "p-retry";
import { isTomscopeError } from "#lib/schema/errors.ts";

/** Long enough for a server to restart or a tunnel to reconnect. */
const PATIENCE_MS = 5 * 60 * 1000;

/** Any other error is from a reply that broke off, or that something in between wrote. */
function mayPass(error: unknown): boolean {
  return !isTomscopeError(error) || ["unreachable", "store-unavailable"].includes(error.code);
}

/** Repeats a request to the app until the app itself answers it. */
export function patiently<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  return retry(request, {
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: PATIENCE_MS,
    minTimeout: 100,
    maxTimeout: 10_000,
    shouldRetry: ({ error }) => mayPass(error),
  });
}
