import { phraseKey } from "#lib/text/tokens.ts";
import { goldCandidates } from "./grade.ts";
import type { Question } from "./question.ts";

/** Tells whether two stated answers, such as gold's "B" and the engine's "tin_box", are one. */
export function answerMatcher(question: Question): (first: string, second: string) => boolean {
  const known = new Map<string, string[]>();

  function keysOf(text: string): string[] {
    const cached = known.get(text);
    if (cached) return cached;
    const key = phraseKey(text);
    const isPlain = text.length > 3 && question.candidates.some((one) => one.key === key);
    // A place by its own name is by far the commonest case, and needs no reading.
    const isName = isPlain && key.split(" ").length <= 3;
    const keys = isName ? [key] : [key, ...goldCandidates(text.trim(), question).map(phraseKey)];
    known.set(text, keys);
    return keys;
  }

  return (first, second) => keysOf(first).some((key) => keysOf(second).includes(key));
}
