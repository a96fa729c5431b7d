import { TomscopeError } from "#lib/schema/errors.ts";
import { errorReply } from "#lib/server/http/error-reply.ts";

function notFound(): Response {
  const message = "There is no such route. /api/v1/openapi.json lists them all.";
  return errorReply(new TomscopeError("not-found", message));
}

export { notFound as GET, notFound as POST, notFound as PUT, notFound as DELETE };
