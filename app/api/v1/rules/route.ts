import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { readRuleLibrary } from "#lib/server/reads/figures.ts";

export const GET = handle(OPERATIONS.getRuleLibrary, ({ store, query }) =>
  readRuleLibrary(store, query.archived),
);
