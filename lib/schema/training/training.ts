import { z } from "zod";
import { Job } from "../job.ts";
import { Seed } from "../model.ts";
import { Name, Named } from "../named.ts";
import { RewardPreset, TrainedStrategy } from "./reward.ts";
import { PromptStyle } from "./trained.ts";

export const Method = z.enum(["sft", "grpo"]);
export type Method = z.infer<typeof Method>;

export const BATCHES = { sft: 8, grpo: 2 };
export const LEARNING_RATES = {
  sft: { lora: 5e-4, full: 2e-5 },
  grpo: { lora: 5e-5, full: 1e-6 },
};

const upTo = (most: number): z.ZodNumber => z.number().int().min(1).max(most);

export const TrainingRequest = z
  .object({
    model: z
      .string()
      .trim()
      .min(1)
      .max(1000)
      .describe("A Hugging Face id, a folder, or the id of a finished training to go on from."),
    method: Method,
    strategy: TrainedStrategy.default("rules"),
    dataset: z.string().describe("Where it has a `split` column, its `train` rows are used."),
    validation: z
      .string()
      .optional()
      .describe("Another dataset. By default the `validation` split, or a tenth of the stories."),
    name: Name.optional(),
    learnFrom: z
      .string()
      .optional()
      .describe("For SFT: `gold` answers, the simulator's `reference` traces, or a run's id."),
    preset: RewardPreset.default("process").describe("The reward, in GRPO and in validation."),
    prompt: PromptStyle.optional().describe("By default `brief`, but `full` for GRPO from cold."),
    steps: upTo(100_000).default(100),
    batch: upTo(1024).optional().describe("Questions a step. By default 8, or 2 for GRPO."),
    group: upTo(256).min(2).default(8).describe("GRPO's outputs for each question."),
    learningRate: z.number().positive().max(1).optional(),
    loraRank: z.number().int().min(0).max(512).default(16).describe("0 trains all the weights."),
    temperature: z.number().positive().max(2).default(1),
    kl: z.number().min(0).max(10).default(0).describe("GRPO's weight for staying near the start."),
    maxTokens: upTo(32_768).default(256),
    seed: Seed.default(0),
    validationItems: upTo(10_000).default(100),
    validateEvery: upTo(100_000).default(25),
    checkpointEvery: upTo(100_000).default(5),
  })
  .meta({ id: "TrainingRequest" });
export type TrainingRequest = z.infer<typeof TrainingRequest>;

/** How the work is spread. A training may be resumed with another. */
export const Machine = z.object({
  processes: upTo(64).default(1).describe("One for each GPU, through Accelerate."),
  cpu: z.boolean().default(false).describe("Leaves any GPU alone."),
  vllm: z.boolean().default(false).describe("Samples with vLLM, which needs NVIDIA GPUs."),
});
export type Machine = z.infer<typeof Machine>;

export const StartTraining = TrainingRequest.extend({
  machine: Machine.prefault({}),
  elsewhere: z.boolean().default(false).describe("Waits for `tomscope train --url` to take it."),
}).meta({ id: "StartTraining" });
export type StartTraining = z.infer<typeof StartTraining>;

/** A request with nothing left open. It holds no local path. */
export const TrainingSettings = TrainingRequest.omit({ name: true })
  .required({ prompt: true, batch: true, learningRate: true })
  .extend({
    model: z.string().describe("The model that the first of its warm starts began from."),
    warmStart: z.string().nullable().describe("The training that it goes on from."),
    promptVersion: z.number().int(),
    checkerWasReward: z.boolean(),
  });
export type TrainingSettings = z.infer<typeof TrainingSettings>;

export const Training = z
  .object({
    id: z.string(),
    name: z.string(),
    settings: TrainingSettings,
    dataset: Named,
    rolloutRun: z.string().nullable().describe("`null` for SFT, which samples nothing."),
    validationRun: z.string(),
    step: z.number().int().describe("Steps taken so far."),
    checkpoint: z.number().int().describe("The step from which it would resume."),
    isFinished: z.boolean(),
    isElsewhere: z.boolean().describe("Another machine trains it, and has the weights."),
    seconds: z.number().describe("Spent on steps and validation."),
    hardware: z.string().nullable(),
    job: Job.nullable().describe("Present while it is unfinished."),
    archived: z.boolean().describe("Its runs are, and so the screens leave it out."),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Training" });
export type Training = z.infer<typeof Training>;

/** A training's rollouts are the run with its own id. */
export function validationRunOf(training: string): string {
  return `${training}_validation`;
}
