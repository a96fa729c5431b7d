"use client";

import clsx from "clsx";
import { memo, type ReactNode, useState } from "react";
import { markRanges } from "#components/ui/mark-ranges.tsx";
import { findMentions, type Mention } from "#lib/trace/candidates.ts";
import type { Palette } from "../palette.ts";
import type { Origin } from "./output-places.ts";
import { OutputText } from "./output-text.tsx";
import { startOf } from "./text-pieces.ts";

const MORE_LENGTH = 10_000;
/** A name up to this long stays on one line. */
const LONGEST_UNBROKEN = 16;

interface PassageProps {
  text: string;
  palette: Palette;
  /** How much is shown until the reader asks for more. A looping model can write megabytes. */
  length?: number;
  /** For a stretch of the raw output, whose words can be marked. */
  origin?: Origin;
}

/** Text from a story or a model, as written, with its containers in their colours. */
export const Passage = memo(function Passage(props: PassageProps) {
  const { text, palette, length = 2000, origin } = props;
  const [shownLength, setShownLength] = useState(length);
  const shown = startOf(text, shownLength);
  const mentions = findMentions(shown, palette.candidates).filter(({ candidate }) =>
    palette.colours.has(candidate),
  );

  function inColour(name: string, { candidate }: Mention): ReactNode {
    return (
      <span
        className={clsx("mention", name.length <= LONGEST_UNBROKEN && "whitespace-pre")}
        style={palette.colours.get(candidate)}
      >
        {name}
      </span>
    );
  }

  return (
    <span dir="auto" className="wrap-anywhere whitespace-pre-wrap">
      {origin ? (
        <OutputText text={shown} origin={origin} stretches={mentions} wrap={inColour} />
      ) : (
        markRanges(shown, mentions, inColour)
      )}
      {shown.length < text.length && (
        <button
          type="button"
          className="ml-1 font-sans text-accent text-xs underline"
          onClick={(event) => {
            event.stopPropagation();
            setShownLength(shownLength + MORE_LENGTH);
          }}
        >
          … show more
        </button>
      )}
    </span>
  );
});
