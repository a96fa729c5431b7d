import type { StoryShortcut } from "./shortcut.ts";

export const lastClaim: StoryShortcut = {
  name: "last-claim",
  title: "Last claim",
  description: "The last place that anybody said the thing was in, whoever heard it.",
  readsStory: true,
  answer(world, { matter }) {
    const claimed = world.events.flatMap((event) => {
      if (event.kind !== "tell") return [];
      const { message } = event;
      if (matter.kind !== "place" && matter.kind !== message.kind) return [];
      if (message.kind === "container" && message.object === matter.thing)
        return [message.container];
      return message.kind === "room" && message.subject === matter.thing ? [message.room] : [];
    });
    return claimed.at(-1) ?? null;
  },
};
