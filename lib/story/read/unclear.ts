import { Stop } from "#lib/text/stop.ts";
import type { StoryReading } from "../events.ts";

/** Thrown wherever reading on would be a guess. Its message is the reason shown to the user. */
export class Unclear extends Stop {}

export function notUnderstood(): Unclear {
  return new Unclear("Its wording is not understood, and it might change what somebody believes.");
}

export function unclearSight(): Unclear {
  return new Unclear("It is not clear what is seen.");
}

export function leftUnplaced({ name }: { name: string }): Unclear {
  return new Unclear(`It does not say where the ${name} ends up.`);
}

const REASONS: [RegExp, string][] = [
  [/^(?:if|unless|maybe|perhaps|probably|possibly)$/, "It says what may happen, not what does."],
  [/^(?:earlier|previously|yesterday)$/, "It tells of something that happened earlier."],
  [/^(?:another|other|different)$/, "There may be more than one thing of the same name."],
];

/** The word at which reading stops is seldom the one at fault, so it is never quoted. */
export function stoppedAt(word: string): Unclear {
  const reason = REASONS.find(([words]) => words.test(word))?.[1];
  return reason ? new Unclear(reason) : notUnderstood();
}

export function unread(sentences: string[], sentence: number, reason: string): StoryReading {
  return { kind: "unread", sentence, text: sentences[sentence] ?? null, reason };
}
