import { OPERATIONS } from "#lib/schema/operations.ts";
import { handle } from "#lib/server/http/handle.ts";
import { deleteTour, updateTour } from "#lib/server/share/tours.ts";

export const PUT = handle(OPERATIONS.updateTour, ({ store, id, body }) =>
  updateTour(store, id, body),
);

export const DELETE = handle(OPERATIONS.deleteTour, ({ store, id }) => deleteTour(store, id));
