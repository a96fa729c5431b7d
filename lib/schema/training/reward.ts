import { z } from "zod";
import { ConventionName } from "../convention.ts";

export const MAX_SCORED_ITEMS = 1024;

/** The strategies that ask once, and so can be trained. */
export const TrainedStrategy = z.enum(["direct", "think", "rules"]);
export type TrainedStrategy = z.infer<typeof TrainedStrategy>;

export const RewardPreset = z.enum(["outcome", "process"]);
export type RewardPreset = z.infer<typeof RewardPreset>;

export const RewardPart = z.enum(["format", "answer", "claims", "rules", "brevity"]);
export type RewardPart = z.infer<typeof RewardPart>;

export const REWARD_WEIGHTS: Record<RewardPreset, Partial<Record<RewardPart, number>>> = {
  outcome: { format: 1, answer: 2 },
  process: { format: 2, answer: 8, claims: 5, rules: 3, brevity: 2 },
};

export const ScoredItem = z.object({
  story: z.string(),
  question: z.string(),
  answer: z.string().nullable().default(null).describe("Without it, the engine's answer counts."),
  choices: z.array(z.string()).nullable().default(null),
  output: z.string().describe("With or without the first tag, which a prompt may have supplied."),
});
export type ScoredItem = z.infer<typeof ScoredItem>;

export const ScoreRequest = z
  .object({
    strategy: TrainedStrategy,
    preset: RewardPreset.default("process"),
    convention: ConventionName.nullable().default(null),
    items: z.array(ScoredItem).max(MAX_SCORED_ITEMS),
  })
  .meta({ id: "ScoreRequest" });
export type ScoreRequest = z.infer<typeof ScoreRequest>;

export const Score = z.object({
  reward: z.number().describe("From 0 to 1: the weighted mean of the parts that apply."),
  parts: z
    .partialRecord(RewardPart, z.number().nullable())
    .describe("The preset's parts, each from 0 to 1, or `null` where it does not apply."),
});
export type Score = z.infer<typeof Score>;

export const ScoreReply = z.object({ items: z.array(Score) });
export type ScoreReply = z.infer<typeof ScoreReply>;
