import { type ErrorCode, toFailure } from "#lib/schema/errors.ts";

const HTTP_STATUS: Record<ErrorCode, number> = {
  "invalid-request": 400,
  "bad-file": 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  cancelled: 409,
  "too-large": 413,
  "model-unavailable": 422,
  "prompt-refused": 422,
  internal: 500,
  "missing-tool": 501,
  "model-failed": 502,
  unreachable: 502,
  "store-unavailable": 503,
};

/** Their own messages may name the server's files, so those go only to its log. */
const PUBLIC_MESSAGES: Partial<Record<ErrorCode, string>> = {
  internal: "Something went wrong in the server. Its log has the cause.",
  "store-unavailable":
    "The server cannot write to its disk, which may be full. Its log has the cause. What was saved before is safe.",
};

export function errorReply(error: unknown): Response {
  const failure = toFailure(error);
  const message = PUBLIC_MESSAGES[failure.code];
  if (message) console.error(failure.code === "internal" ? error : failure.message);
  const status = HTTP_STATUS[failure.code];
  const headers = failure.code === "unauthenticated" ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json(
    { error: message ? { code: failure.code, message } : failure },
    { status, headers },
  );
}
