import { storySentences } from "#lib/text/story-sentences.ts";
import type { StoryReading } from "../events.ts";
import { readTemplated } from "./read-templated.ts";

/** Reads a story into events, or names the first sentence that it does not understand. */
export function readStory(text: string): StoryReading {
  return readTemplated(storySentences(text).map((sentence) => sentence.text));
}
