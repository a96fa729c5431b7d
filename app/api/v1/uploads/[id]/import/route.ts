import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { startImport } from "#lib/server/imports/waiting-upload.ts";

export const POST = handle(OPERATIONS.importUpload, ({ store, id, body }) =>
  startImport(store, id, body.files),
);
