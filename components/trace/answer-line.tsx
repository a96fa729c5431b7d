"use client";

import type { ReactNode } from "react";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { OutcomeMark } from "./outcome-mark.tsx";
import { usePalette } from "./palette.ts";
import { Passage } from "./passage.tsx";

const SHOWN_LENGTH = 80;

function Answer({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs leading-5">{title}</dt>
      <dd className="flex min-h-7 items-center gap-2 font-serif text-base">{children}</dd>
    </div>
  );
}

/** The true answer beside the model's. */
export function AnswerLine({ record }: { record: CheckedRecord }) {
  const palette = usePalette(record);
  const { modelAnswer, outcome } = record;

  function show(answer: string | null, otherwise: string): ReactNode {
    if (answer === null) return <span className="font-sans text-muted text-sm">{otherwise}</span>;
    return <Passage text={answer} palette={palette} length={SHOWN_LENGTH} />;
  }

  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-1">
      <Answer title="True answer">
        {show(record.answer ?? record.derivedAnswer, "Not given")}
      </Answer>
      <Answer title="Model said">
        {show(modelAnswer, "No answer found")}
        {outcome !== null && <OutcomeMark outcome={outcome} compact={outcome === "no-answer"} />}
      </Answer>
    </dl>
  );
}
