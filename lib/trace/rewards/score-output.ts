import { callOf } from "#lib/schema/call.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import {
  REWARD_WEIGHTS,
  type RewardPart,
  type Score,
  type ScoredItem,
  type ScoreRequest,
} from "#lib/schema/reward.ts";
import { checkRow } from "../check-row.ts";
import { prepareItem } from "../prepare-item.ts";
import { hasFormat, prefillOf, taggedAnswers } from "./format.ts";
import { brevityPart, claimsPart, rulesPart } from "./reasoning-parts.ts";

export type Scoring = Omit<ScoreRequest, "items">;

/** The grader takes a later answer for a correction. As a reward, that would pay for naming two. */
function answerPart(record: CheckedRecord, reply: string, scoring: Scoring): number | null {
  if (record.correct === null) return null;
  const { isSame } = prepareItem(record, scoring.convention);
  const answers = taggedAnswers(reply).filter((answer) => answer.trim() !== "");
  const isAlone =
    answers.length < 2 || answers.every((answer) => isSame(answer, record.modelAnswer ?? ""));
  return Number(record.correct && isAlone);
}

export function scoreOutput(item: ScoredItem, scoring: Scoring): Score {
  const { story, question, answer, choices, output } = item;
  const { strategy, preset, convention } = scoring;
  const prefill = prefillOf(output, strategy);
  const reply = (prefill ?? "") + output;
  const trace = { calls: [{ ...callOf(output), prefill }], model: null, strategy };
  const row = { story, question, answer, choices, ...trace, sourceId: null, metadata: {} };
  const record = checkRow(row, convention);

  const reasons = strategy !== "direct";
  const measures: Record<RewardPart, () => number | null> = {
    format: () => Number(hasFormat(reply, strategy)),
    answer: () => answerPart(record, reply, scoring),
    claims: () => (reasons ? claimsPart(record) : null),
    rules: () => (strategy === "rules" ? rulesPart(record) : null),
    brevity: () => (reasons ? brevityPart(record) : null),
  };

  const parts: Score["parts"] = {};
  let earned = 0;
  let possible = 0;
  for (const [part, weight] of Object.entries(REWARD_WEIGHTS[preset]) as [RewardPart, number][]) {
    const value = measures[part]();
    parts[part] = value;
    if (value === null) continue;
    earned += weight * value;
    possible += weight;
  }
  return { reward: earned / possible, parts };
}
