import { placesAtExits, type StoryShortcut } from "./shortcut.ts";

export const lastExit: StoryShortcut = {
  name: "last-exit",
  title: "Last exit",
  description: "Where the thing was the last time that anybody named in the question left it.",
  readsStory: true,
  answer: (world, { chain, matter }) => placesAtExits(world, chain, matter).at(-1) ?? null,
};
