import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { discardUpload, getUpload } from "#lib/server/imports/waiting-upload.ts";

export const GET = handle(OPERATIONS.getUpload, ({ store, id }) => getUpload(store, id));

export const DELETE = handle(OPERATIONS.discardUpload, ({ store, id }) => discardUpload(store, id));
