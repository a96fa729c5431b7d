import { answerQuestion } from "../answer.ts";
import type { StoryShortcut } from "./shortcut.ts";

export const firstLocation: StoryShortcut = {
  name: "first-location",
  title: "First location",
  description: "Where the thing was at the beginning.",
  readsStory: true,
  answer: (world, { matter }) =>
    answerQuestion(world, { chain: [], matter, moment: { kind: "beginning" } }),
};
