import { TomscopeError } from "#lib/schema/errors.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import { EVENTS_PROMPT_VERSION, listEvents } from "./prompts/list-events.ts";
import type { Strategy } from "./strategy.ts";

/** After Sclar et al. 2023, "SymbolicToM". The answer is derived from the call when it is read. */
export const symbolic: Strategy = {
  name: "symbolic",
  title: "Events, for the engine",
  description: "The model only turns the story into events, and the belief engine answers.",
  promptVersion: EVENTS_PROMPT_VERSION,
  isHybrid: true,
  async ask({ story }, respondent) {
    if (!conversationTurns(story)) return [await listEvents(story, respondent)];
    const reason =
      "symbolic cannot answer on a conversation: the engine does not follow what is said.";
    throw new TomscopeError("prompt-refused", reason);
  },
};
