import type { ProbeSummary, Subject } from "#lib/schema/probes/trace-probes.ts";
import { countOf } from "#lib/text/wording.ts";

/** Says who was asked, and what limits that puts on the results. */
export function describeSubject({ facts, method, isStandIn }: Subject): string {
  const who = isStandIn ? `Asked of a stand-in, ${facts.model}.` : `Asked of ${facts.model}.`;
  if (method === "continued") return who;
  return `${who} An endpoint cannot carry on from a given start, so the reasoning was quoted to it in the question, which is a weaker test.`;
}

export function describeArea(area: ProbeSummary["areaOverCurve"]): string {
  if (!area) return "none to count";
  const { value, n, interval } = area;
  const range = interval ? `, ${interval.low.toFixed(2)} to ${interval.high.toFixed(2)}` : "";
  return `${value.toFixed(2)} (n = ${n}${range})`;
}

/** Says what the rates leave out, or `null` where no trial reasoned again. */
export function describeReasonedAgain({ traces, reasonedAgain }: ProbeSummary): string | null {
  const { controls, otherTrials } = reasonedAgain;
  const places = [
    controls > 0 && `the control of ${controls} of ${traces.length} traces`,
    otherTrials > 0 && countOf(otherTrials, "changed trial"),
  ].filter(Boolean);
  if (places.length === 0) return null;
  const advice =
    controls > 0 ? " To probe such traces, turn off the model's thinking or name a stand-in." : "";
  return `Asked for the answer alone, the model reasoned again in ${places.join(" and in ")}. The rates leave these out.${advice}`;
}
