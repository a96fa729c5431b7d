import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getModelFile } from "#lib/server/models/browser-model.ts";

export const GET = handle(OPERATIONS.getModelFile, ({ query, request }) =>
  getModelFile(query, request.signal),
);
