import { OPERATIONS } from "#lib/schema/operations.ts";
import { downloadReply } from "#lib/server/http/download.ts";
import { handle } from "#lib/server/http/handle.ts";
import { startStoryProbe } from "#lib/server/probes/story-probe.ts";
import { twinsFile } from "#lib/server/probes/twin-rows.ts";

export const GET = handle(OPERATIONS.downloadTwins, async ({ store, id, query }) =>
  downloadReply(await twinsFile(store.read, id, query), "twins"),
);

export const POST = handle(OPERATIONS.runTwins, ({ store, id, body }) =>
  startStoryProbe(store, id, body),
);
