import type { Span, Step } from "#lib/schema/record.ts";
import { afterCodePoints, countCodePoints } from "#lib/text/range.ts";
import type { Origin } from "../text/output-places.ts";

/** A stretch of the raw output. */
export type Written = Origin & { text: string };

type Part = Span & Pick<Step, "marker">;

/** What a model wrote around its rules and steps: tags, headings and the like. */
export interface Surroundings {
  before: Map<Span, Written>;
  after: Map<Span, Written>;
  /** All that follows the last rule or step of the last call. */
  ending: Written | null;
}

const CLOSING_TAGS = /^(?:\s{0,40}<\/[\w -]{1,30}>){1,4}/;
const ESCAPED_SPACE = /\\[nrt]/g;
/** Anything but the commas, quotes, stars and rules that only keep parts apart. */
const SAYS_SOMETHING = /[\p{L}\p{N}<]/u;

function worthShowing({ call, start, text }: Written): Written | null {
  if (!SAYS_SOMETHING.test(text.replace(ESCAPED_SPACE, ""))) return null;
  return { call, start: start + text.length - text.trimStart().length, text: text.trim() };
}

/** The text in two, at a UTF-16 index. */
export function cutAt(written: Written, index: number): [Written, Written] {
  const first = { ...written, text: written.text.slice(0, index) };
  const start = written.start + countCodePoints(first.text);
  return [first, { ...written, start, text: written.text.slice(index) }];
}

/** The margin shows the marker. */
function withoutMarker(gap: Written, { marker }: Part): Written {
  const index = marker === null ? -1 : gap.text.lastIndexOf(marker);
  if (marker === null || index === -1) return gap;
  const isLast = !SAYS_SOMETHING.test(gap.text.slice(index + marker.length));
  return isLast ? { ...gap, text: gap.text.slice(0, index) } : gap;
}

/** A closing tag goes with the part that it follows, and the rest with the part that it leads to. */
export function surroundingsOf(outputs: string[], parts: Part[]): Surroundings {
  const found: Surroundings = { before: new Map(), after: new Map(), ending: null };
  const inOrder = parts.toSorted((a, b) => a.start - b.start);

  function note(side: "before" | "after", part: Part, written: Written): void {
    const shown = worthShowing(written);
    if (shown) found[side].set(part, shown);
  }

  function withoutClosing(gap: Written, previous: Part | undefined): Written {
    const closing = previous && CLOSING_TAGS.exec(gap.text);
    if (!closing) return gap;
    const [tags, rest] = cutAt(gap, closing[0].length);
    note("after", previous, tags);
    return rest;
  }

  for (const [call, output] of outputs.entries()) {
    let previous: Part | undefined;
    let reached = 0;
    for (const part of inOrder.filter((one) => one.call === call)) {
      const start = previous?.end ?? 0;
      const partStart = afterCodePoints(output, reached, part.start - start);
      const gap = { call, start, text: output.slice(reached, partStart) };
      note("before", part, withoutMarker(withoutClosing(gap, previous), part));
      reached = partStart + part.text.length;
      previous = part;
    }
    const rest = { call, start: previous?.end ?? 0, text: output.slice(reached) };
    if (call === outputs.length - 1) found.ending = worthShowing(withoutClosing(rest, previous));
    else if (previous) note("after", previous, rest);
  }
  return found;
}
