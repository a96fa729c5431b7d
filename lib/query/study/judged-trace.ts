import type { LabelRevision, LabelValue } from "#lib/schema/label.ts";
import type { Verdict } from "#lib/schema/record.ts";
import type { DrawKind, ErrorMatch, Standing } from "#lib/schema/study/study-results.ts";

/** A revision that has not been taken back. */
export type StandingLabel = LabelRevision & { label: LabelValue };

export interface Settlement {
  labels: StandingLabel[];
  ruling: StandingLabel | null;
  finalLabel: LabelValue | null;
  standing: Standing;
}

/** A trace of a study, with all that the figures need of it. */
export interface JudgedTrace extends Settlement {
  id: string;
  run: { id: string; name: string };
  story: string;
  kind: DrawKind;
  stratum: string | null;
  verdict: Verdict;
  /** `null` where people marked no first error, or where it was not looked for. */
  firstError: ErrorMatch | null;
}

/** The value that more than half of them are. */
export function majorityOf<Value>(values: Value[]): Value | null {
  const isMajority = (value: Value): boolean =>
    2 * values.filter((other) => other === value).length > values.length;
  return values.find(isMajority) ?? null;
}

export function isDisputed({ labels }: Pick<Settlement, "labels">): boolean {
  return labels.some(({ label }) => label !== labels[0]?.label);
}

function stands(revision: LabelRevision): revision is StandingLabel {
  return revision.label !== null;
}

function standingOf(labels: StandingLabel[], majority: LabelValue | null): Standing {
  if (labels.length === 0) return "unlabelled";
  if (labels.length === 1) return "single";
  if (!isDisputed({ labels })) return "unanimous";
  return majority === null ? "unsettled" : "majority";
}

/** Several owners, or one under two names, may have ruled. The last word stands. */
export function lastRuling(revisions: LabelRevision[]): LabelRevision | undefined {
  return revisions
    .filter(({ purpose }) => purpose === "ruling")
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .at(-1);
}

/** From everybody's latest revision of one trace in one study. */
export function settle(revisions: LabelRevision[]): Settlement {
  const labels = revisions.filter(({ purpose }) => purpose === "label").filter(stands);
  const last = lastRuling(revisions);
  if (last && stands(last)) {
    return { labels, ruling: last, finalLabel: last.label, standing: "ruling" };
  }
  const finalLabel = majorityOf(labels.map(({ label }) => label));
  return { labels, ruling: null, finalLabel, standing: standingOf(labels, finalLabel) };
}
