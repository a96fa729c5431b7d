import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { claimTraining } from "#lib/server/training/elsewhere.ts";

export const POST = handle(OPERATIONS.claimTraining, ({ store, id, body }) =>
  claimTraining(store, id, body.checkpoint),
);
