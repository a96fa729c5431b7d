import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { queueName } from "#lib/server/workers/stored-chunk.ts";

export const GET = handle(OPERATIONS.getWorkerQueue, async ({ store }) => ({
  name: queueName(store),
}));
