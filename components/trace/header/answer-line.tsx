"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { usePalette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { OutcomeMark } from "./outcome-mark.tsx";

const SHOWN_LENGTH = 80;
const ANSWER_TITLES: Record<CheckedRecord["answeredBy"], string> = {
  model: "Model said",
  engine: "From the model's events",
  posterior: "Likeliest belief",
};

export function Answer({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs leading-5">{title}</dt>
      <dd className="flex min-h-7 flex-wrap items-center gap-x-2 font-serif text-base">
        {children}
      </dd>
    </div>
  );
}

function trueAnswerTitle(record: CheckedRecord): string {
  if (record.goldContradicted) return "Given answer";
  if (record.answer !== null || record.derivedAnswer === null) return "True answer";
  return record.eventsFrom === "model" ? "Proposed events give" : "True answer, derived";
}

/** The true answer beside the model's. Where the engine disputes the dataset, both are given. */
export function AnswerLine({ record }: { record: CheckedRecord }) {
  const palette = usePalette(record);
  const { modelAnswer, outcome } = record;

  function show(answer: string | null, otherwise: string): ReactNode {
    if (answer === null) return <span className="font-sans text-muted text-sm">{otherwise}</span>;
    return <Passage text={answer} palette={palette} length={SHOWN_LENGTH} />;
  }

  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-1">
      <Answer title={trueAnswerTitle(record)}>
        {show(record.answer ?? record.derivedAnswer, "Not given")}
      </Answer>
      {record.goldContradicted && (
        <Answer title={record.events ? "Its events give" : "The story gives"}>
          {show(record.derivedAnswer, "Not known")}
          <span className="flex shrink-0 items-center gap-1 font-medium font-sans text-warn text-xs">
            <TriangleAlert aria-hidden className="size-3.5" />
            Differs
          </span>
        </Answer>
      )}
      {outcome !== null && (
        <Answer title={ANSWER_TITLES[record.answeredBy]}>
          {show(modelAnswer, "No answer found")}
          <OutcomeMark outcome={outcome} compact={outcome === "no-answer"} />
          {record.goldContradicted &&
            record.eventsFrom !== "model" &&
            record.correctByDerived !== record.correct && (
              <span className="font-sans text-muted text-xs">
                {record.correctByDerived ? "right" : "wrong"} by the story
              </span>
            )}
        </Answer>
      )}
    </dl>
  );
}
