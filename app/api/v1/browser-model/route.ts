import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { describeBrowserModel } from "#lib/server/models/browser-model.ts";

export const GET = handle(OPERATIONS.describeBrowserModel, ({ query }) =>
  describeBrowserModel(query),
);
