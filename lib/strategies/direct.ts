import { ANSWER_SECTION, askForSections, type Sections } from "./prompts/tagged-reply.ts";
import type { Strategy } from "./strategy.ts";

export const DIRECT_SECTIONS: Sections = [ANSWER_SECTION];

export const direct: Strategy = {
  name: "direct",
  title: "Direct",
  description: "The model answers at once, with no reasoning.",
  promptVersion: 1,
  ask: askForSections(DIRECT_SECTIONS),
};
