import { z } from "zod";
import { Preset } from "../generation.ts";
import { Named } from "../named.ts";
import { Difference, Rate } from "../rate.ts";
import type { RewardPreset, TrainedStrategy } from "./reward.ts";
import { type Method, Training, TrainingRequest } from "./training.ts";
import { Collapse, Validation } from "./training-views.ts";

export const ArmName = z.enum([
  "direct",
  "sft",
  "warm-think",
  "grpo-think",
  "warm-rules",
  "grpo-rules",
  "grpo-rules-process",
]);
export type ArmName = z.infer<typeof ArmName>;

export interface Arm {
  title: string;
  strategy: TrainedStrategy;
  /** `null` for the model as it came. */
  training: { method: Method; preset: RewardPreset } | null;
  /** What it starts from, and is measured against. */
  control: ArmName | null;
}

const SFT = { method: "sft", preset: "outcome" } as const;
const GRPO = { method: "grpo", preset: "outcome" } as const;

/** In the order of training, so each comes after its control. */
export const ARMS: Record<ArmName, Arm> = {
  direct: { title: "Direct prompting", strategy: "direct", training: null, control: null },
  sft: { title: "SFT on answers", strategy: "direct", training: SFT, control: "direct" },
  "warm-rules": { title: "Warm start, rules", strategy: "rules", training: SFT, control: "direct" },
  "grpo-rules": { title: "GRPO, rules", strategy: "rules", training: GRPO, control: "warm-rules" },
  "warm-think": {
    title: "Warm start, thinking",
    strategy: "think",
    training: SFT,
    control: "direct",
  },
  "grpo-think": {
    title: "GRPO, thinking",
    strategy: "think",
    training: GRPO,
    control: "warm-think",
  },
  "grpo-rules-process": {
    title: "GRPO, rules, process reward",
    strategy: "rules",
    training: { method: "grpo", preset: "process" },
    control: "warm-rules",
  },
};

/** The questions that the method is meant to answer, as an arm and what it is held against. */
export const CONTRASTS: [arm: ArmName, base: ArmName][] = [
  ["grpo-rules", "warm-rules"],
  ["grpo-think", "warm-think"],
  ["grpo-rules-process", "warm-rules"],
  ["sft", "direct"],
  ["grpo-rules", "direct"],
  ["grpo-rules", "sft"],
  ["grpo-rules", "grpo-think"],
  ["grpo-rules-process", "grpo-rules"],
];

const { shape } = TrainingRequest;

/** What is not named for SFT is for the GRPO arms. */
export const MethodComparisonRequest = TrainingRequest.pick({
  model: true,
  steps: true,
  batch: true,
  group: true,
  learningRate: true,
  loraRank: true,
  temperature: true,
  maxTokens: true,
  seed: true,
  validationItems: true,
  validateEvery: true,
}).extend({
  stories: z.number().int().min(10).max(10_000).default(1000),
  storyPreset: Preset.default("classic"),
  sftSteps: shape.steps.unwrap().default(60),
  sftBatch: shape.batch,
  sftLearningRate: shape.learningRate,
  benchmarks: z.array(z.string()).default([]).describe("Datasets' ids."),
  testItems: shape.validationItems,
});
export type MethodComparisonRequest = z.infer<typeof MethodComparisonRequest>;

/** What is stored of a comparison. Its figures are worked out from its runs. */
export const MethodComparison = z.object({
  id: z.string(),
  settings: MethodComparisonRequest.describe("A folder's model is given by its name alone."),
  generated: z.string().describe("The dataset that is trained on. Its held-out split is a test."),
  trainings: z.partialRecord(ArmName, z.string()).describe("Those that have been started."),
  tests: z.array(z.object({ arm: ArmName, dataset: z.string(), run: z.string() })),
  testSeconds: z.number(),
  createdAt: z.iso.datetime(),
});
export type MethodComparison = z.infer<typeof MethodComparison>;

export const ArmResult = z.object({
  arm: ArmName,
  run: z.string(),
  accuracy: Rate,
  format: Rate.describe("Outputs that have the strategy's form."),
  genuine: Rate.describe("Of the judged traces whose question the engine answers."),
});
export type ArmResult = z.infer<typeof ArmResult>;

export const Contrast = z.object({
  arm: ArmName,
  base: ArmName,
  accuracy: Difference,
  format: Difference,
  answers: Difference.describe("Accuracy on the questions where both arms kept the form."),
});
export type Contrast = z.infer<typeof Contrast>;

export const TestResults = z.object({
  dataset: Named,
  isGenerated: z.boolean(),
  arms: z.array(ArmResult).describe("Those that have answered all its questions."),
  contrasts: z.array(Contrast),
});
export type TestResults = z.infer<typeof TestResults>;

export const TrainedArm = z.object({
  arm: ArmName,
  training: Training,
  validation: Validation.nullable().describe("The latest. Its rise is over the arm's start."),
  collapse: Collapse.nullable(),
});
export type TrainedArm = z.infer<typeof TrainedArm>;

export const MethodResults = MethodComparison.extend({
  trained: z.array(TrainedArm),
  results: z.array(TestResults),
}).meta({ id: "MethodResults" });
export type MethodResults = z.infer<typeof MethodResults>;
