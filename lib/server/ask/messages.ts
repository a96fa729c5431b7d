import type { Endpoint } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";

/** From the server to the process that holds the playground's model. */
export type ToModelProcess =
  | { type: "ask"; id: number; request: AskRequest; endpoint: Endpoint | null }
  | { type: "cancel"; id: number };

/** Every question ends with a `record` or an `error` event. */
export interface FromModelProcess {
  id: number;
  event: AskEvent;
}
