import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { limitedBody } from "#lib/server/http/request-body.ts";
import { MAX_UPLOAD_BYTES, receiveUpload } from "#lib/server/imports/upload.ts";

export const POST = handle(OPERATIONS.importFile, ({ store, query, request }) =>
  receiveUpload(
    store,
    query,
    limitedBody(request, MAX_UPLOAD_BYTES),
    request.headers.get("content-type") ?? "",
  ),
);
