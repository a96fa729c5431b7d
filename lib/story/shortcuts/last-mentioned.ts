import type { StoryEvent } from "../events.ts";
import type { StoryShortcut } from "./shortcut.ts";

export const lastMentioned: StoryShortcut = {
  name: "last-mentioned",
  title: "Last place mentioned",
  description:
    "The last container that the story names, whatever is in it; for a question on rooms, the last room.",
  readsStory: true,
  answer(world, { matter }) {
    const last = (kind: "container" | "room"): string | null =>
      world.events.map((event) => placeIn(event, kind)).findLast((place) => place !== null) ?? null;
    if (matter.kind !== "place") return last(matter.kind);
    return last("container") ?? last("room");
  },
};

function placeIn(event: StoryEvent, kind: "container" | "room"): string | null {
  const statement = event.kind === "tell" ? event.message : event;
  if (kind === "container") return "container" in statement ? statement.container : null;
  return "room" in statement ? statement.room : null;
}
