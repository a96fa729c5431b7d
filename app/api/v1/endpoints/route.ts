import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { saveEndpoint } from "#lib/server/models/endpoints.ts";

export const POST = handle(OPERATIONS.saveEndpoint, ({ store, body }) => saveEndpoint(store, body));
