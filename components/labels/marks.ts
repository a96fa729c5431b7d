import type { Mark } from "#lib/schema/label.ts";
import type { Step } from "#lib/schema/record.ts";

/** In code points. A step of a looping output can be far longer than a request may be. */
export const LONGEST_QUOTE = 2000;

export function firstErrorAt({ call, start, text }: Step): Mark {
  // A code point is at most two UTF-16 units.
  const quoted = [...text.slice(0, 2 * LONGEST_QUOTE)].slice(0, LONGEST_QUOTE);
  return { kind: "first-error", call, start, end: start + quoted.length, quote: quoted.join("") };
}

/** The first step that the mark overlaps. Steps may have been split anew since it was made. */
export function stepOfMark(steps: Step[], mark: Mark): number | null {
  const index = steps.findIndex(
    ({ call, start, end }) => call === mark.call && start < mark.end && mark.start < end,
  );
  return index === -1 ? null : index;
}
