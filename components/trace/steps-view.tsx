"use client";

import clsx from "clsx";
import { Flag } from "lucide-react";
import { useEffect, useRef } from "react";
import type { CheckedRecord, Step } from "#lib/schema/record.ts";
import type { Palette } from "./palette.ts";
import { PaneList } from "./pane-list.tsx";
import { Passage } from "./passage.tsx";

/** A remark under a step, such as who marked it as the first error. */
export interface StepFlag {
  step: number;
  text: string;
}

export interface StepSelection {
  chosen: number | null;
  onChoose: (index: number) => void;
  flags: StepFlag[];
}

interface StepRowProps {
  step: Step;
  index: number;
  /** What stands in the margin. */
  marker: string;
  palette: Palette;
  selection: StepSelection | undefined;
}

function StepRow({ step, index, marker, palette, selection }: StepRowProps) {
  const isChosen = selection?.chosen === index;
  const flags = selection?.flags.filter((flag) => flag.step === index) ?? [];
  const margin = "min-w-6 shrink-0 text-right font-sans text-muted text-xs tabular-nums";

  // Where the focus is on a step it follows the choice, so that a screen reader does too.
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const list = button.current?.closest("section");
    if (isChosen && list?.contains(document.activeElement)) {
      button.current?.focus({ preventScroll: true });
    }
  }, [isChosen]);

  function chooseUnlessSelectingText(): void {
    if (window.getSelection()?.isCollapsed !== false) selection?.onChoose(index);
  }

  return (
    // biome-ignore lint/a11y: the button inside serves the keyboard; the row is a larger target
    <div
      onClick={chooseUnlessSelectingText}
      className={clsx(
        "mx-1 flex items-baseline gap-3 border-b border-l-3 py-2 pr-3 pl-1",
        isChosen ? "border-l-accent bg-accent-soft" : "border-l-transparent",
        selection && !isChosen && "hover:bg-page",
      )}
    >
      {selection ? (
        <button
          ref={button}
          type="button"
          aria-label={`Step ${index + 1}`}
          aria-pressed={isChosen}
          tabIndex={index === (selection.chosen ?? 0) ? 0 : -1}
          className={clsx(margin, "min-h-6 rounded pr-0.5")}
        >
          {marker}
        </button>
      ) : (
        <span className={margin}>{marker}</span>
      )}
      <div className="min-w-0 max-w-[75ch] font-serif text-base leading-relaxed">
        <Passage text={step.text} palette={palette} />
        {flags.map(({ text }) => (
          <p
            key={text}
            className="mt-0.5 flex items-center gap-1.5 font-medium font-sans text-bad text-xs"
          >
            <Flag aria-hidden className="size-3 shrink-0" />
            {text}
          </p>
        ))}
      </div>
    </div>
  );
}

interface StepsViewProps {
  record: CheckedRecord;
  palette: Palette;
  streaming: boolean;
  selection: StepSelection | undefined;
}

function Ending({ record, palette, streaming }: Omit<StepsViewProps, "selection">) {
  if (streaming)
    return <p className="px-4 py-2.5 text-muted motion-safe:animate-pulse">Writing…</p>;
  const hasSteps = record.steps.length > 0;
  const text = hasSteps ? record.answerSpan?.text : record.output;

  return (
    <div className="flex flex-col gap-1 px-4 py-3">
      {text ? (
        <>
          <p className="text-muted text-xs">
            {hasSteps ? "The answer was read from" : "No steps were written. The whole output is"}
          </p>
          <p className="font-serif text-base leading-relaxed">
            <Passage text={text} palette={palette} />
          </p>
        </>
      ) : (
        <p className="text-muted text-xs">
          {hasSteps ? "No answer was found. Raw shows the whole output." : "The output is empty."}
        </p>
      )}
    </div>
  );
}

export function StepsView({ record, palette, streaming, selection }: StepsViewProps) {
  const { steps } = record;
  // Numbers of our own would be mistaken for the model's, where it wrote some.
  const numbersItself = steps.some(({ marker }) => marker !== null);

  return (
    <PaneList
      label="Steps"
      rows={steps}
      activeIndex={selection?.chosen}
      follow={streaming}
      footer={<Ending record={record} palette={palette} streaming={streaming} />}
      renderRow={(step, index) => (
        <>
          {step.call !== (steps[index - 1] ?? steps.at(-1))?.call && (
            <h3 className="px-4 pt-3 font-medium text-muted text-xs">Call {step.call + 1}</h3>
          )}
          <StepRow
            step={step}
            index={index}
            marker={numbersItself ? (step.marker ?? "") : String(index + 1)}
            palette={palette}
            selection={selection}
          />
        </>
      )}
    />
  );
}
