import { type OptionShortcut, optionOfLength } from "./shortcut.ts";

export const longestOption: OptionShortcut = {
  name: "longest-option",
  title: "Longest option",
  description: "The option with the most characters, unless there is a tie.",
  readsStory: false,
  answer: (options) => optionOfLength(options, Math.max),
};
