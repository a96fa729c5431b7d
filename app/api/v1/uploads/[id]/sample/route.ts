import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getSample } from "#lib/server/imports/waiting-upload.ts";

export const GET = handle(OPERATIONS.getUploadSample, ({ store, id, query }) =>
  getSample(store, id, query.file),
);
