import { type OptionShortcut, optionOfLength } from "./shortcut.ts";

export const shortestOption: OptionShortcut = {
  name: "shortest-option",
  title: "Shortest option",
  description: "The option with the fewest characters, unless there is a tie.",
  readsStory: false,
  answer: (options) => optionOfLength(options, Math.min),
};
