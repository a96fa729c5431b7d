import { storySentences } from "#lib/text/story-sentences.ts";
import type { Cast, StoryReading } from "../events.ts";
import { readProse } from "./prose/read-prose.ts";
import { isSeeThroughName } from "./prose/things.ts";
import { readTemplated } from "./templates/read-templated.ts";
import { unread } from "./unclear.ts";

export const MAX_SENTENCES = 500;
export const MAX_SENTENCE_LENGTH = 1000;
export const MAX_STORY_LENGTH = 100_000;

export function isWithinLimits(text: string): boolean {
  return text.length <= MAX_STORY_LENGTH && storySentences(text).length <= MAX_SENTENCES;
}

/** Reads a story into events, or names the first sentence that it does not understand. */
export function readStory(text: string): StoryReading {
  if (text.length > MAX_STORY_LENGTH) {
    return refused(`The story is longer than ${MAX_STORY_LENGTH} characters.`);
  }
  const sentences = storySentences(text).map((sentence) => sentence.text);
  if (sentences.length > MAX_SENTENCES) {
    return refused(`The story has more than ${MAX_SENTENCES} sentences.`);
  }
  const overlong = sentences.findIndex((sentence) => sentence.length > MAX_SENTENCE_LENGTH);
  if (overlong >= 0) {
    return unread(sentences, overlong, `It is longer than ${MAX_SENTENCE_LENGTH} characters.`);
  }
  const reading = readEitherWay(sentences);
  const isEventless = reading.kind === "read" && reading.events.every((it) => it.kind === "aside");
  return isEventless ? refused("Nobody comes, goes, moves a thing or tells where it is.") : reading;
}

function readEitherWay(sentences: string[]): StoryReading {
  const templated = readTemplated(sentences);
  // The templates know nothing of see-through containers, and ExploreToM makes nothing of them.
  const isOpaque = ({ containers }: Cast): boolean =>
    !containers.some(isSeeThroughName) || isExploreTom(sentences);
  if (templated?.kind === "read" && isOpaque(templated.cast)) return templated;
  const prose = readProse(sentences);
  if (prose.kind === "read" || templated?.kind !== "unread") return prose;
  // The reader that got further has found the sentence that is really at fault.
  return (templated.sentence ?? 0) > (prose.sentence ?? 0) && isExploreTom(sentences)
    ? templated
    : prose;
}

function isExploreTom(sentences: string[]): boolean {
  return sentences.some((text) =>
    /which is also located|told (?:privately to|out loud)/.test(text),
  );
}

function refused(reason: string): StoryReading {
  return { kind: "unread", sentence: null, text: null, reason };
}
