import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getRuleGroup } from "#lib/server/rules/library.ts";

export const GET = handle(OPERATIONS.getRuleGroup, ({ store, query }) =>
  getRuleGroup(store.read, query.key, query.archived),
);
