import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { previewDeletion } from "#lib/server/manage/plan-deletion.ts";

export const GET = handle(OPERATIONS.previewDemoDeletion, ({ store }) =>
  previewDeletion(store.read, "demo", ""),
);
