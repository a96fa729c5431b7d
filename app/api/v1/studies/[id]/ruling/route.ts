import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { putRuling } from "#lib/server/studies/results/put-ruling.ts";

export const PUT = handle(OPERATIONS.putRuling, ({ store, viewer, id, body }) =>
  putRuling(store, id, { ...body, annotator: viewer.annotator }),
);
