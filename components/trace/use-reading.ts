import { LRUCache } from "lru-cache";
import { useMemo } from "react";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { type ItemReading, readItem } from "#lib/story/analyse-item.ts";
import { MAX_STORY_LENGTH } from "#lib/story/read/read-story.ts";
import type { StorySentence } from "#lib/text/story-sentences.ts";
import { storyUnits } from "#lib/text/turns.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { storyPlaces } from "#lib/trace/places.ts";
import type { Parts } from "./partners.ts";

/** A record keeps the engine's findings but not its world, so the story is played out again here. */
export function useAnalysis(record: CheckedRecord): ItemReading {
  const { story, question, choices, events, convention } = record;
  return useMemo(
    () => readItem({ story, question, choices, events }, convention),
    [story, question, choices, events, convention],
  );
}

/** Whether there is only a prompt to show, with no story in it that the engine can read. */
export function useIsPrompt(record: CheckedRecord): boolean {
  return useAnalysis(record).world === null && isWholePrompt(record);
}

const lastStory = new LRUCache<string, StorySentence[]>({
  max: 1,
  memoMethod: (story) => storyUnits(story),
});

/** Several parts of a screen ask for the same story, which may be megabytes long. */
export function sentencesOf(story: string): StorySentence[] {
  return lastStory.memo(story);
}

export function useParts(record: CheckedRecord): Parts {
  const { story, rules, steps } = record;
  const { world } = useAnalysis(record);
  const isPrompt = useIsPrompt(record);
  return useMemo(() => {
    if (isPrompt) return { sentences: [], rules, steps, names: [] };
    const sentences = sentencesOf(story).map(({ text }) => text);
    const names = world
      ? [...world.cast.people, ...world.cast.containers, ...world.cast.rooms]
      : storyPlaces(story.slice(0, MAX_STORY_LENGTH)).map(({ name }) => name);
    return { sentences, rules, steps, names };
  }, [story, rules, steps, world, isPrompt]);
}
