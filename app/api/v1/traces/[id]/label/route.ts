import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";

export const PUT = handle(OPERATIONS.putLabel, ({ store, id, body, viewer }) =>
  putLabel(store, id, { annotator: viewer.annotator, ...body }),
);
