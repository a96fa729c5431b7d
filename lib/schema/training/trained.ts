import { z } from "zod";
import { TrainedStrategy } from "./reward.ts";

/** Lies beside the weights of a checkpoint, and is written last. */
export const TRAINED_FILE = "tomscope-training.json";

/** `brief` leaves out the instructions and worked examples, which a trained model has no use for. */
export const PromptStyle = z.enum(["full", "brief"]);
export type PromptStyle = z.infer<typeof PromptStyle>;

/** What a model that was trained here carries with it, into its export and its runs. */
export const Trained = z.object({
  training: z.string(),
  name: z.string(),
  step: z.number().int().nullable().describe("`null` for the rollouts of all steps."),
  strategy: TrainedStrategy,
  prompt: PromptStyle,
  checkerWasReward: z
    .boolean()
    .describe("Here or in a warm start. Its verdicts are then no independent measure."),
});
export type Trained = z.infer<typeof Trained>;
