import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getJudgements } from "#lib/server/judge/judge-results.ts";

export const GET = handle(OPERATIONS.getJudgements, ({ store, id }) =>
  getJudgements(store.read, id),
);
