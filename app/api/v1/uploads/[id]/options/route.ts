import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { setOptions } from "#lib/server/imports/waiting-upload.ts";

export const PUT = handle(OPERATIONS.setUploadOptions, ({ store, id, body }) =>
  setOptions(store, id, body),
);
