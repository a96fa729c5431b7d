import { OPERATIONS } from "#lib/schema/operations.ts";
import { setConvention } from "#lib/server/datasets/datasets.ts";
import { handle } from "#lib/server/http/handle.ts";

export const PUT = handle(OPERATIONS.setConvention, ({ store, id, body }) =>
  setConvention(store, id, body.convention),
);
