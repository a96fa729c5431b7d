import clsx from "clsx";
import { diffArrays } from "diff";
import { useMemo } from "react";
import type { Palette } from "#components/trace/palette.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { storySentences } from "#lib/text/story-sentences.ts";
import { countOf } from "#lib/text/wording.ts";

/** A twin that changes more than this is a new telling, and is shown as one. */
const MOST_CHANGES = 6;

function sentencesOf(story: string): string[] {
  return storySentences(story).map(({ text }) => text);
}

/** The sentences added and removed, each with its number in the story that has it. */
function changesBetween(before: string[], after: string[]) {
  const changes: { isAdded: boolean; number: number; text: string }[] = [];
  const passed = { before: 0, after: 0 };
  for (const { added, removed, value } of diffArrays(before, after, {
    maxEditLength: MOST_CHANGES,
  }) ?? []) {
    for (const text of value) {
      if (!added) passed.before += 1;
      if (!removed) passed.after += 1;
      if (added) changes.push({ isAdded: true, number: passed.after, text });
      if (removed) changes.push({ isAdded: false, number: passed.before, text });
    }
  }
  return changes;
}

interface StoryChangesProps {
  original: string;
  story: string;
  palette: Palette;
}

/** What sets a story apart from its original, with the whole of it folded below. */
export function StoryChanges({ original, story, palette }: StoryChangesProps) {
  const sentences = useMemo(() => sentencesOf(story), [story]);
  const changes = useMemo(
    () => changesBetween(sentencesOf(original), sentences),
    [original, sentences],
  );
  return (
    <div className="flex min-w-0 flex-col gap-0.5">
      {changes.map(({ isAdded, number, text }) => {
        const Mark = isAdded ? "ins" : "del";
        return (
          <p key={`${isAdded}${number}`} className="flex items-baseline gap-2">
            <span className="w-8 shrink-0 text-muted text-xs tabular-nums">
              {isAdded ? "+" : "−"} {number}
            </span>
            <Mark className={clsx("font-serif", isAdded ? "no-underline" : "text-muted")}>
              {isAdded ? <Passage text={text} palette={palette} /> : text}
            </Mark>
          </p>
        );
      })}
      <details>
        <summary className="w-fit py-0.5 text-muted text-xs hover:text-ink">
          {changes.length === 0 && story !== original ? "Changed throughout" : "The whole story"},{" "}
          {countOf(sentences.length, "sentence")}
        </summary>
        <p className="pt-1 font-serif leading-relaxed">
          <Passage text={story} palette={palette} />
        </p>
      </details>
    </div>
  );
}
