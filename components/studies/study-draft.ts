import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import type { LabelValue } from "#lib/schema/label.ts";
import { type SampleRequest, type StudyRequest, Unratable } from "#lib/schema/study/study.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";

export interface PracticeDraft {
  trace: TraceEntry;
  /** Left for the lead to choose: the checker's verdict is no answer key. */
  label: LabelValue | "";
  feedback: string;
}

type Typed = "size" | "doubtful" | "seed" | "overlap" | "tags";

/** The form's fields, numbers and tags as they were typed. */
export type StudyDraft = Omit<StudyRequest, "filter" | "practice" | Typed> &
  Record<Typed, string> & { practice: PracticeDraft[] };

export interface DraftProps {
  draft: StudyDraft;
  onChange: (change: Partial<StudyDraft>) => void;
}

export const EMPTY_DRAFT: StudyDraft = {
  name: "",
  leaveOut: Unratable.options,
  sampling: "stratified",
  strata: ["run"],
  size: "120",
  doubtful: "0",
  seed: "0",
  overlap: "2",
  instructions: "",
  tags: "",
  practice: [],
  lanes: true,
};

function tagsOf({ tags }: StudyDraft): string[] {
  return [...new Set(tags.split(",").map((tag) => tag.trim()))].filter((tag) => tag !== "");
}

export function sampleOf(draft: StudyDraft, filter: TraceFilter): SampleRequest {
  const { leaveOut, sampling, strata } = draft;
  return {
    filter: filterToParams(filter).toString(),
    leaveOut,
    sampling,
    strata,
    size: Number(draft.size),
    doubtful: sampling === "doubtful" ? 0 : Number(draft.doubtful),
    practice: draft.practice.map(({ trace }) => ({ trace: trace.id })),
  };
}

export function requestOf(draft: StudyDraft, filter: TraceFilter): StudyRequest {
  return {
    ...draft,
    ...sampleOf(draft, filter),
    seed: Number(draft.seed),
    overlap: Number(draft.overlap),
    tags: tagsOf(draft),
    practice: draft.practice.flatMap(({ trace, label, feedback }) =>
      label === "" ? [] : { trace: trace.id, label, feedback },
    ),
  };
}

export function toggled<Value>(values: Value[], value: Value): Value[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
