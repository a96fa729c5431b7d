import { type ErrorCode, type Failure, toFailure } from "#lib/schema/errors.ts";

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

const UNEXPECTED: Failure = {
  code: "internal",
  message: "Something went wrong in the server. Its log has the cause.",
};

export function errorReply(error: unknown): Response {
  const failure = toFailure(error);
  const isUnexpected = failure.code === "internal";
  if (isUnexpected) console.error(error);
  const status = HTTP_STATUS[failure.code];
  const headers = failure.code === "unauthenticated" ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error: isUnexpected ? UNEXPECTED : failure }, { status, headers });
}
