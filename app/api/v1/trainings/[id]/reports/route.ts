import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { receiveReport } from "#lib/server/training/elsewhere.ts";

export const POST = handle(OPERATIONS.reportTraining, ({ store, id, body }) =>
  receiveReport(store, id, body),
);
