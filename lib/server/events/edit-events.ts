import { TomscopeError } from "#lib/schema/errors.ts";
import type { EventLine, EventsEdit, GivenEvents } from "#lib/schema/given-events.ts";
import type { Job } from "#lib/schema/job.ts";
import { queueRecheck } from "#lib/server/checking/recheck.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import { isWithinLimits } from "#lib/story/read/read-story.ts";
import { conversationTurns, storyUnits } from "#lib/text/turns.ts";
import { findEvents, saveEvents } from "./stored-events.ts";

export function refuse(message: string): never {
  throw new TomscopeError("invalid-request", message);
}

/** The story's present events. It must be stored, and be one that the engine cannot read itself. */
export async function requireUnread(db: Db, story: string): Promise<GivenEvents | null> {
  const events = await findEvents(db, story);
  if (events === undefined) {
    throw new TomscopeError("not-found", "No stored story has exactly this text.");
  }
  if (!isWithinLimits(story)) refuse("This story is too long for the engine.");
  if (!events && analyseStory(story).world) refuse("The engine reads this story itself.");
  return events;
}

function requireFit(story: string, lines: EventLine[]): void {
  const isTalk = conversationTurns(story) !== null;
  const count = storyUnits(story).length;
  for (const [index, { sentence, kind }] of lines.entries()) {
    if (sentence >= count) refuse(`Event ${index + 1} lies past the story's end.`);
    if (isTalk && kind !== "enter" && kind !== "leave") {
      refuse(`Event ${index + 1}: in a conversation, people only enter and leave.`);
    }
  }
}

/** Resolves to the job that checks the story's runs again. Gold and labels stay as they are. */
export function editEvents(store: Store, { story, lines }: EventsEdit): Promise<Job> {
  return store.write(async (tx) => {
    const proposal = (await requireUnread(tx, story))?.proposal ?? null;
    if (lines) requireFit(story, lines);
    const updatedAt = new Date().toISOString();
    await saveEvents(tx, story, lines && { origin: "edited", lines, proposal, updatedAt });
    return queueRecheck(tx);
  });
}
