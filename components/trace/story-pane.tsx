"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import { countOf } from "#components/ui/format.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { storySentences } from "#lib/text/story-sentences.ts";
import { itemOptions } from "#lib/trace/candidates.ts";
import type { Palette } from "./palette.ts";
import { PaneList } from "./pane-list.tsx";
import { Passage } from "./passage.tsx";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

interface StoryPaneProps {
  record: CheckedRecord;
  palette: Palette;
}

function Drawer({ title, hint, children }: { title: string; hint: string; children: ReactNode }) {
  return (
    <details name="story-drawer" className="group shrink-0 border-t">
      <summary className="flex h-9 list-none items-center gap-1.5 px-3 text-muted text-xs -outline-offset-2 hover:text-ink">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 group-open:rotate-90" />
        <span className="font-semibold uppercase tracking-wider">{title}</span>
        <span className="ml-auto truncate pr-1 pl-3">{hint}</span>
      </summary>
      <section
        aria-label={title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className="max-h-[30dvh] overflow-y-auto px-4 pb-3 -outline-offset-2"
      >
        {children}
      </section>
    </details>
  );
}

function Choices({ choices, palette }: { choices: string[]; palette: Palette }) {
  return (
    <Drawer title="Choices" hint={`${choices.length} offered`}>
      <ol className="flex flex-wrap gap-x-4 gap-y-1.5">
        {[...choices.entries()].map(([index, choice]) => (
          <li key={index}>
            <span className="mr-1.5 text-muted text-xs">{LETTERS[index] ?? index + 1}</span>
            <Passage text={choice} palette={palette} />
          </li>
        ))}
      </ol>
    </Drawer>
  );
}

function Details({ record, palette }: StoryPaneProps) {
  const known = { model: record.model, strategy: record.strategy, id: record.sourceId };
  const details = [
    ...Object.entries(known).filter(([, value]) => value !== null),
    ...Object.entries(record.metadata),
  ];
  if (details.length === 0) return null;

  return (
    <Drawer title="Details" hint={details.map(([name]) => name).join(", ")}>
      <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1.5 text-[0.8125rem]">
        {[...details.entries()].map(([index, [name, value]]) => (
          <div key={index} className="contents">
            <dt className="wrap-anywhere text-muted">{name}</dt>
            <dd>
              <Passage
                text={typeof value === "string" ? value : String(JSON.stringify(value))}
                palette={palette}
                length={200}
              />
            </dd>
          </div>
        ))}
      </dl>
    </Drawer>
  );
}

export function StoryPane({ record, palette }: StoryPaneProps) {
  const sentences = useMemo(() => storySentences(record.story), [record.story]);
  const choices = itemOptions(record);
  // Where the story numbers its own lines, ours would contradict the ones that the model cites.
  const numbersItself = sentences.some(({ marker }) => marker !== null);

  return (
    <Card title="Story" aside={countOf(sentences.length, "sentence")}>
      <PaneList
        label="Sentences"
        rows={sentences}
        className="max-lg:max-h-[45dvh]"
        renderRow={({ text, marker }, index) => (
          <p className="flex items-baseline gap-3 py-1 pr-4 pl-2 font-serif text-base leading-relaxed">
            <span className="min-w-6 shrink-0 text-right font-sans text-muted text-xs tabular-nums">
              {numbersItself ? marker : index + 1}
            </span>
            <Passage text={text} palette={palette} />
          </p>
        )}
      />
      {choices && <Choices choices={choices} palette={palette} />}
      <Details record={record} palette={palette} />
    </Card>
  );
}
