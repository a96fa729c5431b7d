import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getRuleLibrary } from "#lib/server/rules/library.ts";

export const GET = handle(OPERATIONS.getRuleLibrary, ({ store, query }) =>
  getRuleLibrary(store.read, query.archived),
);
