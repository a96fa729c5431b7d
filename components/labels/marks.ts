import type { Choice } from "#components/trace/focus.ts";
import type { Place } from "#components/trace/text/output-places.ts";
import type { Mark } from "#lib/schema/label.ts";
import type { Span } from "#lib/schema/record.ts";
import { meets, sliceCodePoints } from "#lib/text/range.ts";

/** In code points. A step of a looping output can be far longer than a request may be. */
export const LONGEST_QUOTE = 2000;

export type MarkKind = Mark["kind"];
/** The kinds that go on a whole step or rule. */
export type PartMarkKind = Exclude<MarkKind, "span">;

export const MARK_TITLES: Record<MarkKind, string> = {
  "first-error": "First error",
  right: "Right",
  wrong: "Wrong",
  span: "Marked words",
};

/** A person's mark, shown under its step or rule. */
export interface PartFlag extends Choice {
  kind: MarkKind;
  author: string;
}

export function markOn({ call, start, text }: Span, kind: MarkKind): Mark {
  // A code point is at most two UTF-16 units.
  const quoted = [...text.slice(0, 2 * LONGEST_QUOTE)].slice(0, LONGEST_QUOTE);
  return { kind, call, start, end: start + quoted.length, quote: quoted.join("") };
}

/** Leaves out blank space at the ends. `null` where there is nothing else. */
export function markOnWords(outputs: string[], { call, start, end }: Place): Mark | null {
  const covered = sliceCodePoints(outputs[call] ?? "", start, end);
  const fromWord = covered.trimStart();
  if (fromWord === "") return null;
  const skipped = covered.length - fromWord.length;
  return markOn({ call, start: start + skipped, end, text: fromWord.trimEnd() }, "span");
}

export function markKey({ kind, call, start, end }: Mark): string {
  return `${kind} ${call} ${start} ${end}`;
}

/** The first step or rule that the mark overlaps. They may have been split anew since it was made. */
export function partOfMark(parts: Place[], mark: Mark): number | null {
  const index = parts.findIndex((part) => meets(part, mark));
  return index === -1 ? null : index;
}

/** A trace has one first error, and nothing is both right and at fault. */
function isDisplaced(old: Mark, added: Mark): boolean {
  if (old.kind === "first-error" && added.kind === "first-error") return true;
  if (old.kind === "span" || !meets(old, added)) return false;
  return (old.kind === "right") !== (added.kind === "right");
}

/** Marks a step or a rule, or takes off the mark of that kind that it has. */
export function withMarkToggled(marks: Mark[], part: Span, kind: PartMarkKind): Mark[] {
  const others = marks.filter((mark) => !(mark.kind === kind && meets(mark, part)));
  if (others.length < marks.length) return others;
  const added = markOn(part, kind);
  return [...marks.filter((mark) => !isDisplaced(mark, added)), added];
}

export function flagsOf(
  { steps, rules }: { steps: Place[]; rules: Place[] },
  marks: Mark[],
  author: string,
): PartFlag[] {
  return marks.flatMap((mark): PartFlag[] => {
    const { kind } = mark;
    if (kind === "span") return [];
    const step = partOfMark(steps, mark);
    if (step !== null) return [{ part: "step", index: step, kind, author }];
    const rule = partOfMark(rules, mark);
    return rule === null ? [] : [{ part: "rule", index: rule, kind, author }];
  });
}
