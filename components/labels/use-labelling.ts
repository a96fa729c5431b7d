import { useState } from "react";
import type { StepFlag } from "#components/trace/steps-view.tsx";
import type { Mark } from "#lib/schema/label.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { firstErrorAt, stepOfMark } from "./marks.ts";
import { SAVE_WORDS } from "./save-status.tsx";
import { type Judging, useJudgement } from "./use-judgement.ts";

type Task = "marking" | "noting";

export interface Labelling extends Judging {
  /** What the annotator is in the middle of. It ends with the trace. */
  task: Task | null;
  setTask: (task: Task | null) => void;
  markedStep: number | null;
  flags: StepFlag[];
  /** Marks the step as the first error, or takes the mark off it. */
  toggleMark: (step: number) => void;
}

export function useLabelling(trace: TraceRecord, annotator: string | null): Labelling {
  const judging = useJudgement(trace, annotator);
  const [started, setStarted] = useState<{ task: Task; traceId: string } | null>(null);
  if (started && started.traceId !== trace.id) setStarted(null);

  function flagsOf(marks: Mark[], author: string): StepFlag[] {
    const steps = new Set(marks.map((mark) => stepOfMark(trace.steps, mark)));
    const text = `First error, marked by ${author}`;
    return [...steps].flatMap((step) => (step === null ? [] : { step, text }));
  }

  const unsaved = judging.saveState === "saved" ? "" : ` (${SAVE_WORDS[judging.saveState]})`;
  const myFlags = flagsOf(judging.mine.marks, `you${unsaved}`);
  const markedStep = myFlags[0]?.step ?? null;

  function toggleMark(index: number): void {
    const step = trace.steps[index];
    if (step) judging.change({ marks: index === markedStep ? [] : [firstErrorAt(step)] });
    setStarted(null);
  }

  return {
    ...judging,
    task: started?.task ?? null,
    setTask: (task) => setStarted(task && { task, traceId: trace.id }),
    markedStep,
    flags: [
      ...myFlags,
      ...judging.others.flatMap((other) => flagsOf(other.marks, other.annotator)),
    ],
    toggleMark,
  };
}
