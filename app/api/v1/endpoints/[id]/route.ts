import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteEndpoint } from "#lib/server/models/endpoints.ts";

export const DELETE = handle(OPERATIONS.deleteEndpoint, ({ store, id }) =>
  deleteEndpoint(store, id),
);
