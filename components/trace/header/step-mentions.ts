import type { Range } from "#lib/text/range.ts";

export type StepMention = Range & { index: number };

const NAME = String.raw`[Aa]n unnumbered step|[Ss]tep [^\s()]{1,20}`;
const WITH_POSITION = String.raw`(?:${NAME}) \(the (\d+)(?:st|nd|rd|th)\)`;
const MENTION = new RegExp(String.raw`\b(?:${WITH_POSITION}|[Ss]tep (\d+))`, "g");

/** Where a verdict's reason names a step, as `partName` does. */
export function stepMentions(reason: string, steps: number): StepMention[] {
  return [...reason.matchAll(MENTION)].flatMap(
    ({ 0: written, 1: position, 2: number, index: start }) => {
      const index = Number(position ?? number) - 1;
      return index >= 0 && index < steps ? { start, end: start + written.length, index } : [];
    },
  );
}
