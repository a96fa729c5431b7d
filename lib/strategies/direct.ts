import type { Strategy } from "./strategy.ts";
import { ANSWER_SECTION, askForSections } from "./tagged-reply.ts";

export const direct: Strategy = {
  name: "direct",
  title: "Direct",
  description: "The model answers at once, with no reasoning.",
  promptVersion: 1,
  ask: askForSections([ANSWER_SECTION]),
};
