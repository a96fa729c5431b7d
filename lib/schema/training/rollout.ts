import { z } from "zod";

/** The metadata by which a trace belongs to a training, made here or imported. */
export const RolloutMetadata = z.object({
  step: z.int32().min(0),
  group: z.string().optional().describe("Unique in its run. An answer in validation has none."),
  reward: z.number().optional(),
  rewards: z.record(z.string(), z.number().nullable()).describe("The reward's parts."),
  advantage: z.number().optional(),
  abandoned: z.undefined().optional().describe("Set where its step was redone after a crash."),
});
export type RolloutMetadata = z.infer<typeof RolloutMetadata>;
