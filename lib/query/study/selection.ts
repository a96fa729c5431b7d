import type { LabelValue } from "#lib/schema/label.ts";
import type { StudySelection } from "#lib/schema/study/study-results.ts";
import { isLabel } from "./agreement.ts";
import { isDisputed, type JudgedTrace } from "./judged-trace.ts";
import { countsInRates, shareOf } from "./rates.ts";

export function selectionToParams(selection: StudySelection): URLSearchParams {
  return new URLSearchParams(Object.entries(selection).filter(([, value]) => value !== undefined));
}

function allows<Value>(wanted: Value | undefined, actual: Value | null): boolean {
  return wanted === undefined || wanted === actual;
}

function hasPeople({ labels }: JudgedTrace, selection: StudySelection): boolean {
  const { first, firstLabel, second, secondLabel } = selection;
  const givenBy = (name?: string, label?: LabelValue) =>
    labels.filter((given) => allows(name, given.annotator) && allows(label, given.label));
  const firsts = givenBy(first, firstLabel);
  if (second !== undefined || secondLabel !== undefined) {
    return givenBy(second, secondLabel).some((other) => firsts.some((one) => one !== other));
  }
  return firsts.length > 0 || (first === undefined && firstLabel === undefined);
}

function checkerStance({ verdict, finalLabel }: JudgedTrace): StudySelection["checker"] {
  if (finalLabel === null || !isLabel(verdict)) return undefined;
  return verdict === finalLabel ? "agrees" : "differs";
}

export function isSelected(trace: JudgedTrace, selection: StudySelection): boolean {
  const { rate, labels } = selection;
  return (
    allows(selection.kind, trace.kind) &&
    allows(selection.run, trace.run.id) &&
    allows(selection.standing, trace.standing) &&
    allows(selection.final, trace.finalLabel) &&
    allows(selection.verdict, trace.verdict) &&
    allows(selection.checker, checkerStance(trace)) &&
    allows(selection.firstError, trace.firstError) &&
    (rate === undefined || (countsInRates(trace) && shareOf(trace, rate) > 0)) &&
    (labels !== "several" || trace.labels.length >= 2) &&
    (labels !== "differ" || isDisputed(trace)) &&
    hasPeople(trace, selection)
  );
}
