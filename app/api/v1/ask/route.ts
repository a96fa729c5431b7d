import { OPERATIONS } from "#lib/schema/operations.ts";
import { ask } from "#lib/server/ask/ask.ts";
import { handle } from "#lib/server/http/handle.ts";
import { eventStreamReply } from "#lib/server/http/streams.ts";

export const POST = handle(OPERATIONS.ask, async ({ store, body }) =>
  eventStreamReply(await ask(store, body)),
);
