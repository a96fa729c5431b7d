import { OPERATIONS } from "#lib/schema/operations.ts";
import { queueProposals } from "#lib/server/events/propose-events.ts";
import { handle } from "#lib/server/http/handle.ts";

export const POST = handle(OPERATIONS.proposeEvents, ({ store, body }) =>
  queueProposals(store, body),
);
