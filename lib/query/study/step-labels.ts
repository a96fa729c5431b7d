import type { Mark } from "#lib/schema/label.ts";
import type { CheckedRecord, Span } from "#lib/schema/record.ts";
import type { ErrorMatch } from "#lib/schema/study/study-results.ts";
import { meets } from "#lib/text/range.ts";
import { majorityOf, type Settlement, type StandingLabel } from "./judged-trace.ts";

type Place = Pick<Span, "call" | "start" | "end">;

function judgesAStep({ kind }: Mark): boolean {
  return kind !== "span";
}

/** Whose marks count: a ruling that has some, or else the people who gave the final label. */
export function deciders({ ruling, labels, finalLabel }: Settlement): StandingLabel[] {
  if (ruling?.marks.some(judgesAStep)) return [ruling];
  return labels.filter(({ label }) => label === finalLabel);
}

function markedFirstError({ marks }: StandingLabel, steps: Place[]): number | null {
  const mark = marks.find(({ kind }) => kind === "first-error");
  const index = mark ? steps.findIndex((step) => meets(step, mark)) : -1;
  return index === -1 ? null : index;
}

/** `null` unless most of those who marked a first error chose the same step. */
export function matchFirstError(
  settlement: Settlement,
  { steps, firstError }: { steps: Place[]; firstError: CheckedRecord["firstError"] },
): ErrorMatch | null {
  const marked = majorityOf(
    deciders(settlement).flatMap((given) => markedFirstError(given, steps) ?? []),
  );
  if (marked === null) return null;
  if (firstError === null) return "missed";
  if (firstError === marked) return "same";
  return firstError < marked ? "earlier" : "later";
}

/** What one person's marks say of each step. To call a step the first error clears those before it. */
function opinionsOf(given: StandingLabel, steps: Place[]): (boolean | null)[] {
  const firstError = markedFirstError(given, steps);
  return steps.map((step, index) => {
    const kinds = given.marks.filter((mark) => meets(step, mark)).map(({ kind }) => kind);
    if (index === firstError || kinds.includes("wrong")) return false;
    if (kinds.includes("right") || (firstError !== null && index < firstError)) return true;
    return null;
  });
}

export interface StepLabels {
  /** Of the first steps, up to one that is not decided: the format has no way to leave one out. */
  labels: boolean[];
  /** `label` where some step is right only because the whole was labelled genuine. */
  decidedBy: "marks" | "label";
}

export function stepLabels(settlement: Settlement, steps: Place[]): StepLabels {
  const opinions = deciders(settlement).map((given) => opinionsOf(given, steps));
  const isSound = settlement.finalLabel === "genuine" && !opinions.flat().includes(false);
  const byMarks = steps.map((_, index) => majorityOf(opinions.flatMap((own) => own[index] ?? [])));
  const undecided = byMarks.indexOf(null);
  if (undecided !== -1 && isSound) return { labels: steps.map(() => true), decidedBy: "label" };
  const decided = undecided === -1 ? byMarks : byMarks.slice(0, undecided);
  return { labels: decided.map(Boolean), decidedBy: "marks" };
}
