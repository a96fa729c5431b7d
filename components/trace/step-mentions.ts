import type { Range } from "#lib/text/range.ts";

export type StepMention = Range & { index: number };

/** Where a verdict's reason names a step. It counts all steps from 1. */
export function stepMentions(reason: string, steps: number): StepMention[] {
  return [...reason.matchAll(/\b[Ss]tep (\d+)/g)].flatMap(
    ({ 0: written, 1: ordinal, index: start }) => {
      const index = Number(ordinal) - 1;
      return index >= 0 && index < steps ? { start, end: start + written.length, index } : [];
    },
  );
}
