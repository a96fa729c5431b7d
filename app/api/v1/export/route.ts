import { OPERATIONS } from "#lib/schema/operations.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { downloadReply } from "#lib/server/http/download.ts";
import { handle } from "#lib/server/http/handle.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";

export const GET = handle(OPERATIONS.exportStore, async ({ store, query }) => {
  const [id, ...others] = query.run;
  const only = id !== undefined && others.length === 0 ? await getRun(store.read, id) : null;
  return downloadReply(await exportStore(store, query), query.format, only?.name);
});
