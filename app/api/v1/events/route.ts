import { OPERATIONS } from "#lib/schema/operations.ts";
import { editEvents } from "#lib/server/events/edit-events.ts";
import { handle } from "#lib/server/http/handle.ts";

export const PUT = handle(OPERATIONS.editEvents, ({ store, body }) => editEvents(store, body));
