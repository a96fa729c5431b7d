import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { createTour, listTours } from "#lib/server/share/tours.ts";

export const GET = handle(OPERATIONS.listTours, async ({ store }) => ({
  items: await listTours(store.read),
}));

export const POST = handle(OPERATIONS.createTour, ({ store, body }) => createTour(store, body));
