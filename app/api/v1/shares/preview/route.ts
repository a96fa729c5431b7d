import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { planShare } from "#lib/server/share/plan-share.ts";

export const POST = handle(
  OPERATIONS.previewShare,
  async ({ store, body }) => (await planShare(store.read, body)).preview,
);
