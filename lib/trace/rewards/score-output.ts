import { callOf } from "#lib/schema/call.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import {
  REWARD_WEIGHTS,
  type RewardPart,
  type Score,
  type ScoredItem,
  type ScoreRequest,
} from "#lib/schema/training/reward.ts";
import { checkRow } from "../check-row.ts";
import { prepareItem } from "../prepare-item.ts";
import { reasoningWords } from "../words.ts";
import { answerPart } from "./answer-part.ts";
import { claimsPart } from "./claims-part.ts";
import { hasFormat, prefillOf } from "./format.ts";
import { rulesPart } from "./rules-part.ts";

export type Scoring = Omit<ScoreRequest, "items">;

/** The length of reasoning that earns half of `brevity`. */
const HALF_BREVITY_WORDS = 400;

/** Paid only for reasoning that is known to track, or saying nothing would be the best way to it. */
function brevityPart(record: CheckedRecord, claims: number | null): number | null {
  if (!claims) return claims;
  return HALF_BREVITY_WORDS / (HALF_BREVITY_WORDS + reasoningWords(record));
}

export function scoreOutput(item: ScoredItem, scoring: Scoring): Score {
  const { story, question, answer, choices, output } = item;
  const { strategy, preset, convention } = scoring;
  const prefill = prefillOf(output, strategy);
  const reply = (prefill ?? "") + output;
  const trace = { calls: [{ ...callOf(output), prefill }], model: null, strategy };
  const row = { story, question, answer, choices, ...trace, sourceId: null, metadata: {} };
  const record = checkRow(row, convention);

  const prepared = prepareItem(row, convention);
  const isJudged = preset === "process" && strategy !== "direct";
  const claims = isJudged ? claimsPart(record, prepared.analysis) : null;
  const measures: Record<RewardPart, number | null> = {
    format: Number(hasFormat(reply, strategy)),
    answer: answerPart(record, reply, prepared),
    claims,
    rules: strategy === "rules" ? rulesPart(record, prepared.analysis) : null,
    brevity: brevityPart(record, claims),
  };

  const parts: Score["parts"] = {};
  let earned = 0;
  let possible = 0;
  for (const [part, weight] of Object.entries(REWARD_WEIGHTS[preset]) as [RewardPart, number][]) {
    const value = measures[part];
    parts[part] = value;
    if (value === null) continue;
    earned += weight * value;
    possible += weight;
  }
  return { reward: earned / possible, parts };
}
