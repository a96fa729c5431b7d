import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Score, ScoreReply, ScoreRequest } from "#lib/schema/training/reward.ts";
import { scoreOutput } from "#lib/trace/rewards/score-output.ts";

export async function scoreOutputs({ items, ...scoring }: ScoreRequest): Promise<ScoreReply> {
  const scores: Score[] = [];
  for (const item of items) {
    scores.push(scoreOutput(item, scoring));
    await letOthersRun();
  }
  return { items: scores };
}
