import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";

export const GET = handle(OPERATIONS.getViewer, async ({ viewer }) => viewer);
