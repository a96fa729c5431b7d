import { useState } from "react";
import type { LabelRevision, Mark } from "#lib/schema/label.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { flagsOf, type PartFlag, withMarkToggled } from "./marks.ts";
import { SAVE_WORDS } from "./save-status.tsx";
import { type OwnLabel, useOwnLabel } from "./use-own-label.ts";

type Task = "marking" | "noting";

export interface Labelling extends OwnLabel {
  /** What the annotator is in the middle of. It ends with the trace. */
  task: Task | null;
  setTask: (task: Task | null) => void;
  markedStep: number | null;
  flags: PartFlag[];
  /** Everybody's. */
  marks: Mark[];
  /** Marks the step as the first error, or takes the mark off it. */
  toggleMark: (step: number) => void;
}

export function authorOf({ annotator, study, purpose }: LabelRevision): string {
  if (purpose !== "label") return `${annotator} (${purpose})`;
  return study === null ? annotator : `${annotator} (in a study)`;
}

export function useLabelling(trace: TraceRecord, annotator: string | null): Labelling {
  const own = useOwnLabel(trace, annotator);
  const [started, setStarted] = useState<{ task: Task; traceId: string } | null>(null);
  if (started && started.traceId !== trace.id) setStarted(null);

  const unsaved = own.saveState === "saved" ? "" : ` (${SAVE_WORDS[own.saveState]})`;
  const myFlags = flagsOf(trace, own.mine.marks, `you${unsaved}`);
  const markedStep =
    myFlags.find(({ kind, part }) => kind === "first-error" && part === "step")?.index ?? null;

  function toggleMark(index: number): void {
    const step = trace.steps[index];
    if (step) own.change({ marks: withMarkToggled(own.mine.marks, step, "first-error") });
    setStarted(null);
  }

  return {
    ...own,
    task: started?.task ?? null,
    setTask: (task) => setStarted(task && { task, traceId: trace.id }),
    markedStep,
    flags: [
      ...myFlags,
      ...own.others.flatMap((other) => flagsOf(trace, other.marks, authorOf(other))),
    ],
    marks: [own.mine, ...own.others].flatMap(({ marks }) => marks),
    toggleMark,
  };
}
