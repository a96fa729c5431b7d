"use client";

import { useMemo } from "react";
import type { PartFlag } from "#components/labels/marks.ts";
import type { CheckedRecord, Span, Step } from "#lib/schema/record.ts";
import { afterCodePoints } from "#lib/text/range.ts";
import { hasOwnNumbers, partTitle } from "#lib/trace/part-names.ts";
import { PaneList } from "../list/pane-list.tsx";
import { PartRow, type Selection } from "../list/part-row.tsx";
import type { Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { sentencesOf, useIsPrompt } from "../use-reading.ts";
import { PersonFlags } from "./person-flags.tsx";
import { ClaimReasons, StatusMark } from "./step-checks.tsx";
import { SurroundingLine, SurroundingText, useSurroundings } from "./surrounding-text.tsx";
import { cutAt, type Written } from "./surroundings.ts";

interface StepsViewProps {
  record: CheckedRecord;
  palette: Palette;
  streaming?: boolean;
  showsChecks?: boolean;
  selection?: Selection;
  flags?: PartFlag[];
  /** Of every call, where there may have been several. */
  outputs?: string[];
}

/** The model's own numbers if it wrote any, and otherwise each step's place. */
export function useStepMargins(steps: Step[]): (index: number) => string | null {
  const numbersItself = useMemo(() => hasOwnNumbers(steps), [steps]);
  return (index) => (numbersItself ? (steps[index]?.marker ?? null) : String(index + 1));
}

interface StepTextProps {
  step: Step;
  margin: string | null;
  palette: Palette;
}

/** A marker that the margin does not show, such as a bullet, stays with its words. */
export function StepText({ step, margin, palette }: StepTextProps) {
  return (
    <>
      {step.marker !== null && step.marker !== margin && (
        <span className="mr-1.5">{step.marker}</span>
      )}
      <Passage text={step.text} palette={palette} origin={step} />
    </>
  );
}

/** Where the panes are stacked, the story is out of sight, so the chosen step quotes it. */
function DecidingSentences({ step, record, palette }: StepsViewProps & { step: Step }) {
  const deciding = new Set(step.claims.flatMap((claim) => claim.sentences));
  return [...sentencesOf(record.story).entries()]
    .filter(([index]) => deciding.has(index))
    .map(([index, { text, marker }]) => (
      <blockquote key={index} className="mt-1.5 rounded-md bg-card px-2 py-1 text-sm lg:hidden">
        <span className="mr-2 font-sans text-muted text-xs">Story {marker ?? index + 1}</span>
        <Passage text={text} palette={palette} />
      </blockquote>
    ));
}

/** What stands before and after the answer, if it is in the output's ending. */
function aroundAnswer(ending: Written | null, answer: Span): [Written, Written] | null {
  if (!ending || answer.call !== ending.call || answer.start < ending.start) return null;
  const [lead, rest] = cutAt(ending, afterCodePoints(ending.text, 0, answer.start - ending.start));
  return [lead, cutAt(rest, answer.text.length)[1]];
}

function Ending(props: StepsViewProps & { ending: Written | null }) {
  const { record, palette, streaming, outputs, ending } = props;
  if (streaming)
    return <p className="px-4 py-2.5 text-muted motion-safe:animate-pulse">Writing…</p>;
  if (record.answeredBy === "engine") {
    return (
      <p className="px-4 py-3 text-muted text-xs">
        The model wrote only these events, and never saw the question.
      </p>
    );
  }
  const hasSteps = record.steps.length > 0;
  const answer = hasSteps ? record.answerSpan : null;
  const text = hasSteps ? answer?.text : record.output;
  const origin = answer ?? { call: (outputs?.length ?? 1) - 1, start: 0 };
  const around = answer && aroundAnswer(ending, answer);

  return (
    <>
      {hasSteps && !around && <SurroundingLine written={ending} />}
      <div className="flex flex-col gap-1 px-4 py-3">
        {text ? (
          <>
            <p className="text-muted text-xs">
              {hasSteps ? "The answer was read from" : "No steps were written. The whole output is"}
            </p>
            <p className="font-serif text-base leading-relaxed">
              {around && <SurroundingText written={around[0]} />}
              <Passage text={text} palette={palette} origin={origin} />
              {around && <SurroundingText written={around[1]} />}
            </p>
          </>
        ) : (
          <p className="text-muted text-xs">
            {hasSteps ? "No answer was found. Raw shows the whole output." : "The output is empty."}
          </p>
        )}
      </div>
    </>
  );
}

export function StepsView({
  record,
  palette,
  streaming = false,
  showsChecks = true,
  selection,
  flags,
  outputs,
}: StepsViewProps) {
  const { steps, firstError } = record;
  const { before, after, ending } = useSurroundings(record, outputs);
  const marginOf = useStepMargins(steps);
  const isPrompt = useIsPrompt(record);

  return (
    <PaneList
      label="Steps"
      part="step"
      rows={steps}
      selection={selection}
      follow={streaming}
      footer={
        <Ending
          record={record}
          palette={palette}
          streaming={streaming}
          outputs={outputs}
          ending={ending}
        />
      }
      renderRow={(step, index) => (
        <>
          {step.call !== (steps[index - 1] ?? steps.at(-1))?.call && (
            <h3 className="px-4 pt-3 font-medium text-muted text-xs">Call {step.call + 1}</h3>
          )}
          <SurroundingLine written={before.get(step)} />
          <PartRow
            name={partTitle("step", steps, index)}
            index={index}
            marker={marginOf(index)}
            selection={selection}
            className="mx-1 gap-2.5 border-b py-2 pr-3"
          >
            {showsChecks && !isPrompt && <StatusMark status={step.status} className="size-3.5" />}
            <div className="min-w-0 max-w-[75ch] leading-relaxed">
              <StepText step={step} margin={marginOf(index)} palette={palette} />
              {showsChecks && (
                <ClaimReasons claims={step.claims} isFirstError={index === firstError} />
              )}
              {selection?.chosen === index && step.claims.length > 0 && (
                <DecidingSentences step={step} record={record} palette={palette} />
              )}
              <PersonFlags flags={flags} part="step" index={index} />
            </div>
          </PartRow>
          <SurroundingLine written={after.get(step)} />
        </>
      )}
    />
  );
}
