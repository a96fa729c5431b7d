import {
  ANSWER_SECTION,
  askForSections,
  onOwnLines,
  type Sections,
} from "./prompts/tagged-reply.ts";
import type { Strategy } from "./strategy.ts";

export const THINK_SECTIONS: Sections = [
  {
    tag: "think",
    instruction: "Reason step by step, one short sentence a line.",
    example: ({ steps }) => onOwnLines(steps),
  },
  ANSWER_SECTION,
];

export const think: Strategy = {
  name: "think",
  title: "Think, then answer",
  description: "The model reasons step by step, then answers.",
  promptVersion: 1,
  ask: askForSections(THINK_SECTIONS),
};
