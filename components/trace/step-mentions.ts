import type { Step } from "#lib/schema/record.ts";
import type { Range } from "#lib/text/range.ts";

export type StepMention = Range & { index: number; name: string };

/**
 * Where a verdict's reason names a step. It counts every step from 1, while the pane keeps the
 * model's own numbers, so each mention is given the name that a reader can find.
 */
export function stepMentions(reason: string, steps: Pick<Step, "marker">[]): StepMention[] {
  const numbersItself = steps.some(({ marker }) => marker !== null);
  return [...reason.matchAll(/\b([Ss]tep) (\d+)/g)].flatMap((match) => {
    const [written, word, ordinal] = match;
    const index = Number(ordinal) - 1;
    const step = steps[index];
    if (!step) return [];
    const shown = numbersItself ? step.marker?.match(/\d+/)?.[0] : ordinal;
    const unnumbered = word === "Step" ? "This step" : "this step";
    const name = shown ? `${word} ${shown}` : unnumbered;
    return { start: match.index, end: match.index + written.length, index, name };
  });
}
