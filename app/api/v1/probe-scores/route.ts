import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { readProbeScores } from "#lib/server/reads/figures.ts";

export const GET = handle(OPERATIONS.getProbeScores, async ({ store, query }) => ({
  items: await readProbeScores(store, query.run),
}));
