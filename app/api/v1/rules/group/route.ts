import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { readRuleGroup } from "#lib/server/reads/figures.ts";

export const GET = handle(OPERATIONS.getRuleGroup, ({ store, query }) =>
  readRuleGroup(store, query.key, query.archived),
);
