import { formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import type { JudgeAgreement } from "#lib/schema/models/judge.ts";
import { describeCoefficient } from "#lib/text/coefficient.ts";
import { countOf } from "#lib/text/wording.ts";

function describeKappa({ kappa, kappaInterval }: JudgeAgreement): string {
  return kappa === null ? "" : `, κ ${describeCoefficient(kappa, kappaInterval)}`;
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
