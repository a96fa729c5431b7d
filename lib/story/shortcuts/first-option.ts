import type { OptionShortcut } from "./shortcut.ts";

export const firstOption: OptionShortcut = {
  name: "first-option",
  title: "First option",
  description: "The option that is listed first.",
  readsStory: false,
  answer: (options) => options[0] ?? null,
};
