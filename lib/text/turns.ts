import { type StorySentence, storySentences } from "./story-sentences.ts";

export interface Turn {
  speaker: string;
  /** The whole line, with the speaker's name. */
  text: string;
}

const FEWEST_TURNS = 4;
const MOST_TURNS = 500;
const SPEAKER = /^(\p{Lu}[\p{L}'’.-]{1,30}(?: \p{Lu}[\p{L}'’.-]{0,30})?): /u;
/** A prompt is often laid out like a conversation. */
const HEADING = /^(?:story|question|answer|context|choices|note|user|assistant|system|human)$/i;

/** `null` unless the text is people talking, each turn on a line that starts with their name. */
export function conversationTurns(story: string): Turn[] | null {
  if (!SPEAKER.test(story.trimStart().slice(0, 100))) return null;
  const turns: Turn[] = [];
  for (const line of story.split("\n").map((text) => text.trim())) {
    const speaker = SPEAKER.exec(line)?.[1];
    const last = turns.at(-1);
    if (speaker) turns.push({ speaker, text: line });
    else if (last && line !== "") last.text += `\n${line}`;
  }
  const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
  const isTalk = speakers.length > 1 && speakers.length < turns.length;
  const isInLimits = turns.length >= FEWEST_TURNS && turns.length <= MOST_TURNS;
  return isTalk && isInLimits && !speakers.some((name) => HEADING.test(name)) ? turns : null;
}

/** What a story's numbers count: a conversation's turns, or else sentences. */
export function storyUnits(story: string): StorySentence[] {
  const turns = conversationTurns(story);
  return turns?.map(({ text }) => ({ text, marker: null })) ?? storySentences(story);
}
