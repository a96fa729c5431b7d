import type { OptionShortcut } from "./shortcut.ts";

export const lastOption: OptionShortcut = {
  name: "last-option",
  title: "Last option",
  description: "The option that is listed last.",
  readsStory: false,
  answer: (options) => options.at(-1) ?? null,
};
