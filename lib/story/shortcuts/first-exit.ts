import { placesAtExits, type StoryShortcut } from "./shortcut.ts";

export const firstExit: StoryShortcut = {
  name: "first-exit",
  title: "First exit",
  description: "Where the thing was the first time that anybody named in the question left it.",
  readsStory: true,
  answer: (world, { chain, matter }) => placesAtExits(world, chain, matter)[0] ?? null,
};
