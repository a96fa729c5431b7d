"use client";

import { useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { PaneList } from "../list/pane-list.tsx";
import { NO_COLOURS } from "../palette.ts";
import { cutIntoPieces } from "../text/text-pieces.ts";
import { Choices, Details } from "./story-drawers.tsx";

const PIECE_LENGTH = 4000;
const MOST_PLAIN_PIECES = 12;

/** Takes the story's place where a prompt holds none. Code and lists keep their layout. */
export function PromptPane({ record }: { record: CheckedRecord }) {
  const pieces = useMemo(() => cutIntoPieces(record.story, PIECE_LENGTH), [record.story]);
  return (
    <Card title="Prompt">
      <PaneList
        label="Text of the prompt"
        rows={pieces}
        virtual={pieces.length > MOST_PLAIN_PIECES}
        estimatedRowHeight={1500}
        className="max-lg:max-h-[55dvh]"
        renderRow={(piece) => (
          <p
            dir="auto"
            className="wrap-anywhere max-w-[85ch] whitespace-pre-wrap px-4 font-serif text-base leading-relaxed"
          >
            {piece}
          </p>
        )}
      />
      {record.choices && <Choices choices={record.choices} palette={NO_COLOURS} />}
      <Details record={record} palette={NO_COLOURS} />
    </Card>
  );
}
