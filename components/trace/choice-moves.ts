import { type Choice, PARTS, type Part } from "./focus.ts";
import { type Parts, partnersOf } from "./partners.ts";

export function exists({ part, index }: Choice, { sentences, rules, steps }: Parts): boolean {
  return index >= 0 && index < { sentence: sentences, rule: rules, step: steps }[part].length;
}

/** Comes into a pane at the first partner of what was chosen. */
function entering(part: Part, from: Choice | null, parts: Parts): Choice {
  return { part, index: (from && partnersOf(from, parts)[part][0]) ?? 0 };
}

/** Up or down a pane, stopping at its ends. */
export function movedAlong(
  from: Choice | null,
  part: Part,
  by: number,
  parts: Parts,
): Choice | null {
  const next = from?.part === part ? { part, index: from.index + by } : entering(part, from, parts);
  return exists(next, parts) ? next : from;
}

/** To the nearest pane on one side that lists anything. With no choice, to the outermost one. */
export function movedAcross(from: Choice | null, by: number, parts: Parts): Choice | null {
  const panes = PARTS.filter((part) => exists({ part, index: 0 }, parts));
  const part = from ? panes[panes.indexOf(from.part) + by] : panes.at(by < 0 ? 0 : -1);
  return part ? entering(part, from, parts) : from;
}
