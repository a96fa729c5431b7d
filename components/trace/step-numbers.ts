import type { Step } from "#lib/schema/record.ts";

type Marked = Pick<Step, "marker">;

const OWN_NUMBER = /\d+(?:\.\d+)*|[一二三四五六七八九十]+|[①-⑳]/;

function ownNumber(step: Marked | undefined): string | null {
  return step?.marker?.match(OWN_NUMBER)?.[0] ?? null;
}

/** Where a model numbers its steps, any numbers of ours would contradict its own. */
export function numbersOwnSteps(steps: Marked[]): boolean {
  return steps.some((step) => ownNumber(step) !== null);
}

/** What a sentence calls a step, so that the reader finds it in the margin. */
export function stepName(steps: Marked[], index: number): string {
  if (!numbersOwnSteps(steps)) return `step ${index + 1}`;
  const number = ownNumber(steps[index]);
  return number === null ? "an unnumbered step" : `step ${number}`;
}
