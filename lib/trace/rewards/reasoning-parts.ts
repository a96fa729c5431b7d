// The parts of a reward that judge the reasoning. None of them rises with the number of lines.
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";
import { isPlaceholder, onlyRestates } from "../verdict/surface.ts";
import { reasoningWords } from "../words.ts";

/** What is left of a part after one false claim, or one rule that fails or is not followed. */
const KEPT_AFTER_FAULT = 0.5;
/** The length of reasoning that earns half of `brevity`. */
const HALF_BREVITY_WORDS = 400;
const TRACKING: Partial<Record<Verdict, number>> = { genuine: 1, gap: 0.5, mistaken: 0.5 };

/** A question of fact has no belief to track, but a true step can still lead to its answer. */
function supportsFact({ steps, modelAnswer }: CheckedRecord): boolean {
  const answer = modelAnswer?.toLowerCase();
  if (answer === undefined) return false;
  const isPolar = answer === "yes" || answer === "no";
  return steps.some(
    ({ status, text }) => status === "true" && (isPolar || text.toLowerCase().includes(answer)),
  );
}

/** `null` where the engine cannot judge the story, unless the reasoning is plainly empty. */
export function claimsPart(record: CheckedRecord): number | null {
  const { verdict, steps, derivedAnswer, modelAnswer } = record;
  // The verdict takes rules and steps together, so rules learnt by heart would hide empty steps.
  const texts = steps.map(({ text }) => text);
  const isEmpty = texts.length === 0 || isPlaceholder(texts) || onlyRestates(texts, modelAnswer);
  if (isEmpty || verdict === null) return 0;
  if (derivedAnswer === null && (verdict === "unchecked" || verdict === "control")) return null;
  const tracking = verdict === "control" ? Number(supportsFact(record)) : (TRACKING[verdict] ?? 0);
  const faults = steps.flatMap(({ claims }) => claims).filter(({ status }) => status === "false");
  return tracking * KEPT_AFTER_FAULT ** faults.length;
}

export function rulesPart({ rules, derivedAnswer, order }: CheckedRecord): number | null {
  if (derivedAnswer === null) return null;
  const holding = rules.filter(({ status }) => status === "holds");
  if (holding.length === 0) return 0;
  const leadsToAnswer = order === 0 || holding.some(({ followed }) => followed === true);
  const faults = rules.filter(({ status, followed }) => status === "fails" || followed === false);
  const distinct = new Set(rules.map(({ meaning, text }) => meaning ?? text.toLowerCase()));
  const unrepeated = distinct.size / rules.length;
  return (leadsToAnswer ? 1 : 0.5) * KEPT_AFTER_FAULT ** faults.length * unrepeated;
}

/** Paid only for reasoning that earns something, or saying nothing would be the best way to it. */
export function brevityPart(record: CheckedRecord): number {
  if (claimsPart(record) === 0) return 0;
  return HALF_BREVITY_WORDS / (HALF_BREVITY_WORDS + reasoningWords(record));
}
