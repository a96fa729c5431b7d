import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { readProbeScores } from "#lib/server/reads/figures.ts";

export const GET = handle(OPERATIONS.getProbeScores, ({ store, query }) =>
  readProbeScores(store, query.run),
);
