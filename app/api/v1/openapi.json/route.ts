import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { openApiDocument } from "#lib/server/http/openapi.ts";

export const GET = handle(OPERATIONS.openapi, async () => openApiDocument());
