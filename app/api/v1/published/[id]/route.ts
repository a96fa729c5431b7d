import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { startFetch } from "#lib/server/published/fetch-job.ts";

export const POST = handle(OPERATIONS.fetchPublished, ({ store, id }) => startFetch(store, id));
