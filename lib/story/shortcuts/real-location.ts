import type { StoryShortcut } from "./shortcut.ts";

export const realLocation: StoryShortcut = {
  name: "real-location",
  title: "Real location",
  description: "Where the thing really is at the end.",
  readsStory: true,
  answer: (world, { matter }) => world.belief([], matter)?.value ?? null,
};
