import { formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import type { JudgeAgreement } from "#lib/schema/models/judge.ts";
import { countOf } from "#lib/text/wording.ts";

function describeKappa({ kappa, kappaInterval: range }: JudgeAgreement): string {
  if (kappa === null) return "";
  const interval = range ? ` (${range.low.toFixed(2)} to ${range.high.toFixed(2)})` : "";
  return `, κ ${kappa.toFixed(2)}${interval}`;
}

/** Goes wherever one of a judge's labels is shown. */
export function describeAgreement(agreement: JudgeAgreement): string {
  const { same, commonest, inView, annotators } = agreement;
  if (same.value === null) {
    return "Not measured: none of the traces that it has judged has a label. Label some, with the checker hidden, to learn its worth.";
  }
  const labels = `${countOf(same.n, "label")} by ${annotators.join(", ")}`;
  const agrees = `It agrees with ${formatPercent(same.value)} (${formatInterval(same)}) of ${labels}`;
  const baseline = `Always giving the commonest label would agree with ${formatPercent(commonest.value ?? 0)}`;
  const swayed = inView > 0 ? ` Its own label may have been in view for ${inView} of them.` : "";
  return `${agrees}${describeKappa(agreement)}. ${baseline}.${swayed}`;
}
