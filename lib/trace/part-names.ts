import type { Step } from "#lib/schema/record.ts";
import { oncePer } from "#lib/story/once-per.ts";
import { capitalise } from "#lib/text/wording.ts";

type Marked = Pick<Step, "marker">;

const OWN_NUMBER = /\d+(?:\.\d+)*|[一二三四五六七八九十]+|[①-⑳]/;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

function ownNumber(part: Marked | undefined): string | null {
  return part?.marker?.match(OWN_NUMBER)?.[0] ?? null;
}

/** Where a model numbers its steps or rules, any numbers of ours would contradict its own. */
export const hasOwnNumbers = oncePer((parts: Marked[]) =>
  parts.some((part) => ownNumber(part) !== null),
);

/**
 * What a sentence calls a step or a rule: by the number in its margin. A model's numbers may skip
 * or start again, so the position follows wherever it differs, as in "step 7 (the 3rd)".
 */
export function partName(kind: "step" | "rule", parts: Marked[], index: number): string {
  const position = index + 1;
  const own = ownNumber(parts[index]);
  if (own === String(position) || !hasOwnNumbers(parts)) return `${kind} ${position}`;
  const name = own === null ? `an unnumbered ${kind}` : `${kind} ${own}`;
  return `${name} (the ${position}${SUFFIXES[ORDINALS.select(position)] ?? "th"})`;
}

/** The same, to open a sentence or stand alone. */
export function partTitle(kind: "step" | "rule", parts: Marked[], index: number): string {
  const name = partName(kind, parts, index);
  return capitalise(name);
}
