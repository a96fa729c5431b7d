import {
  ANSWER_SECTION,
  askForSections,
  onOwnLines,
  type Sections,
} from "./prompts/tagged-reply.ts";
import type { Strategy } from "./strategy.ts";

export const RULES_SECTIONS: Sections = [
  {
    tag: "rules",
    instruction:
      'Write a few short rules, one "If ..., then ..." a line, that lead from what people perceive to what they believe and do.',
    example: (worked) => onOwnLines(worked.rules),
  },
  {
    tag: "think",
    instruction: "Apply your rules to the story, one short sentence a line.",
    example: ({ steps }) => onOwnLines(steps),
  },
  ANSWER_SECTION,
];

export const rules: Strategy = {
  name: "rules",
  title: "Rules, then answer",
  description:
    "The model writes short if-then rules from perception to belief to action, applies them, then answers.",
  promptVersion: 1,
  ask: askForSections(RULES_SECTIONS),
};
