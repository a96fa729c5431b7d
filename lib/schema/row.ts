import { z } from "zod";
import { Call } from "./call.ts";
import { GivenEvents } from "./given-events.ts";
import { Item, Metadata } from "./item.ts";

/** An item with, perhaps, a model's reply: what every reader yields and the checker takes. */
export const Row = Item.extend({
  calls: z.array(Call).describe("Empty in a dataset, which has no outputs."),
  model: z.string().nullable(),
  strategy: z.string().nullable(),
  sourceId: z.string().nullable(),
  metadata: Metadata,
  events: GivenEvents.nullish(),
});
export type Row = z.infer<typeof Row>;
