import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";
import { VERDICT_TITLES } from "#lib/schema/record.ts";
import {
  ERROR_MATCH_TITLES,
  STANDING_TITLES,
  type StudySelection,
} from "#lib/schema/study/study-results.ts";

function describePerson(name: string | undefined, label: LabelValue | undefined, anyone: string) {
  if (label) return `${name ?? anyone} said ${LABEL_TITLES[label]}`;
  return name && `Labelled by ${name}`;
}

export function describeSelection(selection: StudySelection): string {
  const { kind, run, rate, standing, labels, final, verdict, checker, firstError } = selection;
  const conditions = [
    kind && (kind === "sample" ? "In the sample" : "Doubtful traces"),
    rate && `In the ${rate} rate`,
    run && "One run",
    standing && STANDING_TITLES[standing],
    labels && (labels === "differ" ? "Disputed traces" : "Two labels or more"),
    describePerson(selection.first, selection.firstLabel, "One person"),
    describePerson(selection.second, selection.secondLabel, "Another"),
    verdict && `Checker: ${VERDICT_TITLES[verdict]}`,
    final && `Final label: ${LABEL_TITLES[final]}`,
    checker && `The checker ${checker}`,
    firstError && `The checker's first error: ${ERROR_MATCH_TITLES[firstError].toLowerCase()}`,
  ];
  return conditions.filter(Boolean).join(" · ") || "All traces";
}
