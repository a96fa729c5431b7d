import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { limitedBody } from "#lib/server/http/request-body.ts";
import { MAX_UPLOAD_BYTES } from "#lib/server/imports/upload.ts";
import { receiveFiles } from "#lib/server/imports/waiting-upload.ts";

export const POST = handle(OPERATIONS.uploadFiles, ({ store, query, request }) =>
  receiveFiles(
    store,
    query.to,
    limitedBody(request, MAX_UPLOAD_BYTES),
    request.headers.get("content-type") ?? "",
  ),
);
