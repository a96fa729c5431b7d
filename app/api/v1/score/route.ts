import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { scoreOutputs } from "#lib/server/training/score-outputs.ts";

export const POST = handle(OPERATIONS.score, ({ body }) => scoreOutputs(body));
