import { isPredictable } from "#lib/rules/predictions.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { KEPT_AFTER_FAULT } from "./claims-part.ts";

/** It does not rise with the number of rules, and repeats dilute it. */
export function rulesPart(
  { rules, order }: CheckedRecord,
  { question, answer }: ItemAnalysis,
): number | null {
  if (!question || answer === null) return null;
  const holding = rules.filter(({ status }) => status === "holds");
  if (holding.length === 0) return 0;
  const canLead = order !== 0 && isPredictable(question);
  const leadsToAnswer = !canLead || holding.some(({ followed }) => followed === true);
  const faults = rules.filter(({ status, followed }) => status === "fails" || followed === false);
  const distinct = new Set(rules.map(({ meaning, text }) => meaning ?? text.toLowerCase()));
  const unrepeated = distinct.size / rules.length;
  return (leadsToAnswer ? 1 : 0.5) * KEPT_AFTER_FAULT ** faults.length * unrepeated;
}
