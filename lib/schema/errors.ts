import { z } from "zod";
import { Remedy } from "./reading.ts";

export const ErrorCode = z.enum([
  "invalid-request",
  "bad-file",
  "too-large",
  "not-found",
  "conflict",
  "unauthenticated",
  "forbidden",
  "model-unavailable",
  "model-failed",
  "prompt-refused",
  "missing-tool",
  "store-unavailable",
  "unreachable",
  "cancelled",
  "internal",
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

export const Failure = z.object({
  code: ErrorCode,
  message: z.string(),
  remedy: Remedy.optional(),
});
export type Failure = z.infer<typeof Failure>;

export const ErrorReply = z.object({ error: Failure }).meta({ id: "Error" });

/** An error whose message is for the user. HTTP status and exit code are chosen at the edge. */
export class TomscopeError extends Error {
  override readonly name = "TomscopeError";
  readonly remedy?: Remedy;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & { remedy?: Remedy },
  ) {
    super(message, options);
    this.remedy = options?.remedy;
  }
}

/** By name, since the web server and the command line each bundle their own copy of the class. */
export function isTomscopeError(error: unknown): error is TomscopeError {
  return error instanceof Error && error.name === "TomscopeError";
}

/** The file system's refusals, which any command that writes a file may meet. */
function describeRefusal(error: unknown): string | null {
  const { code, path = "that place" } = Object(error) as { code?: unknown; path?: string };
  if (code === "ENOSPC" || code === "EDQUOT") {
    return "The disk is full. Free some space and try again.";
  }
  if (code === "EROFS" || code === "EACCES") {
    return `You may not use ${path}. Change its permissions, or choose another place.`;
  }
  return null;
}

export function toFailure(error: unknown): Failure {
  if (isTomscopeError(error)) {
    const { code, message, remedy } = error;
    return { code, message, ...(remedy && { remedy }) };
  }
  const refusal = describeRefusal(error);
  if (refusal) return { code: "store-unavailable", message: refusal };
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}

/** For a failure that has crossed from another process. */
export function fromFailure({ code, message, remedy }: Failure): TomscopeError {
  return new TomscopeError(code, message, { remedy });
}

/** Parses a request, and names the first field at fault. */
export function parseRequest<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new TomscopeError("invalid-request", describeIssue(result.error));
}

export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  if (!issue) return error.message;
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message;
}
