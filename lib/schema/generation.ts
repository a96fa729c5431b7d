import { z } from "zod";

export const MAX_GENERATED_STORIES = 10_000;

export const Preset = z.enum(["default", "classic"]);
export type Preset = z.infer<typeof Preset>;

export const Split = z.enum(["train", "validation", "test", "held-out"]);
export type Split = z.infer<typeof Split>;

export const GenerateRequest = z.object({
  stories: z
    .number()
    .int()
    .min(1)
    .max(MAX_GENERATED_STORIES)
    .describe("How many original stories. Each heads a family."),
  seed: z.number().int().min(0).default(0),
  preset: Preset.default("default").describe("`classic` is short Sally-Anne and Smarties stories."),
  split: Split.optional().describe("Only this split. By default all four are mixed."),
  twins: z.boolean().default(true),
  traces: z.boolean().default(false).describe("Adds the simulator's rules and steps to each row."),
});
export type GenerateRequest = z.infer<typeof GenerateRequest>;
