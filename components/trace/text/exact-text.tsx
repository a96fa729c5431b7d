"use client";

import clsx from "clsx";
import { memo, type ReactNode, useMemo } from "react";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import { sumBy } from "#lib/lists/sums.ts";
import { countCodePoints } from "#lib/text/range.ts";
import { PaneList } from "../list/pane-list.tsx";
import { findHiddenStretches, type HiddenStretch } from "./hidden-characters.ts";
import type { Origin } from "./output-places.ts";
import { OutputText } from "./output-text.tsx";
import { cutIntoPieces } from "./text-pieces.ts";

/** Longer texts are drawn a piece at a time, as they scroll into view. */
const LONGEST_WHOLE_TEXT = 50_000;
const PIECE_LENGTH = 2000;

const MARK_CLASSES: Record<HiddenStretch["kind"], string> = {
  break: "mark-break",
  tab: "mark-tab",
  spaces: "mark-spaces",
  hidden: "mark-hidden",
};

export interface TextBlock {
  heading: string | null;
  text: string;
  /** For raw output, whose words can be marked. */
  origin?: Origin;
}

function madeVisible(stretch: string, { kind, mark }: HiddenStretch): ReactNode {
  return (
    <span className={MARK_CLASSES[kind]} data-mark={mark}>
      {stretch}
    </span>
  );
}

const Characters = memo(function Characters({ text, origin }: Omit<TextBlock, "heading">) {
  const hidden = findHiddenStretches(text);
  return (
    <pre className="wrap-anywhere whitespace-break-spaces font-mono text-[0.8125rem] leading-6 [font-variant-ligatures:none] [tab-size:4]">
      {origin ? (
        <OutputText text={text} origin={origin} stretches={hidden} wrap={madeVisible} />
      ) : (
        markRanges(text, hidden, madeVisible)
      )}
    </pre>
  );
});

function inPieces({ heading, text, origin }: TextBlock): TextBlock[] {
  let reached = origin?.start ?? 0;
  return cutIntoPieces(text, PIECE_LENGTH).map((piece, index) => {
    const start = reached;
    reached += countCodePoints(piece);
    return {
      heading: index === 0 ? heading : null,
      text: piece,
      origin: origin && { ...origin, start },
    };
  });
}

interface ExactTextProps {
  label: string;
  blocks: TextBlock[];
  follow?: boolean;
  footer?: ReactNode;
}

/** Texts with every character visible. */
export function ExactText({ label, blocks, follow, footer }: ExactTextProps) {
  const isLong = sumBy(blocks, ({ text }) => text.length) > LONGEST_WHOLE_TEXT;
  const rows = useMemo(() => (isLong ? blocks.flatMap(inPieces) : blocks), [blocks, isLong]);

  return (
    <PaneList
      label={label}
      rows={rows}
      virtual={isLong}
      estimatedRowHeight={800}
      follow={follow}
      footer={footer}
      renderRow={({ heading, text, origin }, index) => (
        <div className={clsx("px-4", heading !== null && index > 0 && "pt-3")}>
          {heading !== null && (
            <h3 className="mb-1 select-none rounded bg-sunken px-2 py-1 font-medium text-muted text-xs">
              {heading}
            </h3>
          )}
          {text === "" ? (
            <p className="py-1 text-muted">Empty.</p>
          ) : (
            <Characters text={text} origin={origin} />
          )}
        </div>
      )}
    />
  );
}
