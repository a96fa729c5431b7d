import { OPERATIONS } from "#lib/schema/operations.ts";
import { startMatch } from "#lib/server/decrypto/start-match.ts";
import { handle } from "#lib/server/http/handle.ts";

export const POST = handle(OPERATIONS.startMatch, ({ store, body }) => startMatch(store, body));
