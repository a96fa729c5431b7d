"use client";

import { createContext, Fragment, type ReactNode, useContext } from "react";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import type { Mark } from "#lib/schema/label.ts";
import type { Range } from "#lib/text/range.ts";
import { cutAtMarks, type Origin } from "./output-places.ts";

/** The words that people have marked in the trace in view. */
export const MarkedWords = createContext<Mark[]>([]);

interface OutputTextProps<Stretch extends Range> {
  text: string;
  origin: Origin;
  stretches: Stretch[];
  wrap: (text: string, stretch: Stretch) => ReactNode;
}

function within<Stretch extends Range>(stretches: Stretch[], piece: Range): Stretch[] {
  return stretches
    .filter(({ start, end }) => start < piece.end && piece.start < end)
    .map((stretch) => ({
      ...stretch,
      start: Math.max(stretch.start, piece.start) - piece.start,
      end: Math.min(stretch.end, piece.end) - piece.start,
    }));
}

/**
 * A stretch of a model's output that says where it starts, so that a selection can be traced back
 * to the raw text. It must hold that text's characters and no others.
 */
export function OutputText<Stretch extends Range>(props: OutputTextProps<Stretch>) {
  const { text, origin, stretches, wrap } = props;
  const marks = useContext(MarkedWords);

  return (
    <span data-call={origin.call} data-start={origin.start}>
      {cutAtMarks(text, origin, marks).map((piece) => {
        const words = markRanges(
          text.slice(piece.start, piece.end),
          within(stretches, piece),
          wrap,
        );
        if (!piece.isMarked) return <Fragment key={piece.start}>{words}</Fragment>;
        return (
          <mark
            key={piece.start}
            className="bg-hit text-ink underline decoration-2 decoration-accent underline-offset-4"
          >
            {words}
          </mark>
        );
      })}
    </span>
  );
}
