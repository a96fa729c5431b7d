import { Fragment, type ReactNode } from "react";

/** A text with some stretches wrapped. The ranges are in order, in UTF-16 units. */
export function markRanges<Range extends { start: number; end: number }>(
  text: string,
  ranges: Range[],
  wrap: (stretch: string, range: Range) => ReactNode,
): ReactNode[] {
  const nodes: ReactNode[] = [];
  let reached = 0;
  for (const range of ranges) {
    if (range.start < reached) continue;
    nodes.push(
      text.slice(reached, range.start),
      <Fragment key={range.start}>{wrap(text.slice(range.start, range.end), range)}</Fragment>,
    );
    reached = range.end;
  }
  return [...nodes, text.slice(reached)];
}
