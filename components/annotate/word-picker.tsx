import clsx from "clsx";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { LONGEST_QUOTE } from "#components/labels/marks.ts";
import type { Origin, Place } from "#components/trace/text/output-places.ts";
import { Dialog } from "#components/ui/dialog.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { countCodePoints, sliceCodePoints } from "#lib/text/range.ts";

/** In code points. What is offered is no longer than a quote may be. */
const SHOWN_BEFORE = 400;

interface Word {
  text: string;
  start: number;
  end: number;
  opensLine: boolean;
}

function wordsAround(output: string, at: number): Word[] {
  const from = Math.max(0, at - SHOWN_BEFORE);
  const text = sliceCodePoints(output, from, from + LONGEST_QUOTE);
  const words: Word[] = [];
  let start = from;
  let opensLine = true;
  for (const { segment } of new Intl.Segmenter("en", { granularity: "word" }).segment(text)) {
    const end = start + countCodePoints(segment);
    const isBlank = segment.trim() === "";
    if (!isBlank) words.push({ text: segment, start, end, opensLine });
    opensLine = isBlank && (opensLine || segment.includes("\n"));
    start = end;
  }
  return words;
}

function movedBy(key: string, words: Word[], at: number): number {
  if (key === "ArrowRight") return Math.min(at + 1, words.length - 1);
  if (key === "ArrowLeft") return at - 1;
  if (key === "ArrowDown") return words.findIndex((word, index) => index > at && word.opensLine);
  if (key === "ArrowUp") return words.findLastIndex((word, index) => index < at && word.opensLine);
  return -1;
}

interface WordPickerProps {
  output: string;
  /** The picker opens on the word here. */
  origin: Origin;
  onPick: (place: Place) => void;
  onClose: () => void;
}

/** Browsers give no way to select a page's text by keyboard, and a fiddly one by touch. */
export function WordPicker({ output, origin, onPick, onClose }: WordPickerProps) {
  const words = useMemo(() => wordsAround(output, origin.start), [output, origin.start]);
  const [cursor, setCursor] = useState(() =>
    Math.max(
      0,
      words.findIndex(({ end }) => end > origin.start),
    ),
  );
  const [first, setFirst] = useState<number | null>(null);
  const atCursor = useRef<HTMLButtonElement>(null);
  useEffect(() => atCursor.current?.focus(), [cursor]);

  function pick(index: number): void {
    setCursor(index);
    setFirst(index);
    if (first === null) return;
    const [from, to] = [words[Math.min(first, index)], words[Math.max(first, index)]];
    if (from && to) onPick({ call: origin.call, start: from.start, end: to.end });
  }

  function move(event: KeyboardEvent): void {
    const next = movedBy(event.key, words, cursor);
    if (next < 0) return;
    event.preventDefault();
    setCursor(next);
  }

  function isTaken(index: number): boolean {
    return first !== null && index >= Math.min(first, cursor) && index <= Math.max(first, cursor);
  }

  return (
    <Dialog
      wide
      title="Mark words"
      description="Choose the first word and then the last. For words further on, close this and choose their step first."
      onClose={onClose}
    >
      <p role="status" className="mb-2 font-medium">
        {first === null ? "Choose the first word" : "Now the last word, or the same one again"}
        <span className="font-normal text-muted pointer-coarse:hidden">
          : click it, or use the arrow keys and <Kbd>Enter</Kbd>
        </span>
        .
      </p>
      <div
        role="toolbar"
        aria-label="Words"
        dir="auto"
        onKeyDown={move}
        className="max-h-[55dvh] overflow-y-auto rounded-lg border p-2 font-serif text-base"
      >
        {words.map(({ text, start, opensLine }, index) => (
          <span key={start}>
            {opensLine && index > 0 && <br />}
            <button
              ref={index === cursor ? atCursor : undefined}
              type="button"
              tabIndex={index === cursor ? 0 : -1}
              aria-pressed={isTaken(index)}
              onClick={() => pick(index)}
              className={clsx(
                "wrap-anywhere min-h-7 pointer-coarse:min-h-11 min-w-6 rounded px-1 -outline-offset-2",
                isTaken(index) ? "bg-hit" : "hover:bg-sunken",
              )}
            >
              {text}
            </button>
          </span>
        ))}
      </div>
    </Dialog>
  );
}
