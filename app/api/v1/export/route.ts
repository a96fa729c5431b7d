import { OPERATIONS } from "#lib/schema/operations.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { handle } from "#lib/server/http/handle.ts";
import { downloadReply } from "#lib/server/http/streams.ts";

export const GET = handle(OPERATIONS.exportStore, async ({ store, query }) =>
  downloadReply(await exportStore(store, query), query.format),
);
