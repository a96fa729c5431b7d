import { OPERATIONS } from "#lib/schema/operations.ts";
import { downloadReply } from "#lib/server/http/download.ts";
import { handle } from "#lib/server/http/handle.ts";
import { exportStudy } from "#lib/server/studies/results/export-study.ts";

export const GET = handle(OPERATIONS.exportStudy, async ({ store, id, query: { format } }) =>
  downloadReply(await exportStudy(store.read, id, format), `study-${format}`),
);
