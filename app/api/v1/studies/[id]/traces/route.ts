import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { listStudyTraces } from "#lib/server/studies/results/results.ts";

export const GET = handle(OPERATIONS.listStudyTraces, async ({ store, id, query }) => ({
  items: await listStudyTraces(store.read, id, query),
}));
