import { z } from "zod";
import { Job } from "../job.ts";
import { Difference, Rate } from "../rate.ts";
import { Run, RunRequest } from "../run.ts";
import { Control, type Given, RuleSource, TransferArm } from "./transfer-arm.ts";

const MAX_PRODUCERS = 12;

/** A consumer is given rules, so it is not asked to write any. */
export const ConsumerStrategy = z.enum(["direct", "think"], {
  error: "A model that is given rules answers with direct or think.",
});

export const TransferRequest = RunRequest.extend({
  strategy: ConsumerStrategy,
  dataset: z.string().optional().describe("A dataset's id. By default the first producer run's."),
  rulesFrom: z
    .array(z.string())
    .min(1)
    .max(MAX_PRODUCERS)
    .describe("The producers: ids of runs, and ids or names of rule sets."),
}).meta({ id: "TransferRequest" });
export type TransferRequest = z.infer<typeof TransferRequest>;

export const Transfer = z
  .object({
    id: z.string(),
    name: z.string(),
    ...Run.pick({ model: true, strategy: true, dataset: true, createdAt: true }).shape,
    items: z.number().int(),
    arms: z.array(
      TransferArm.omit({ experiment: true }).extend({ run: z.string(), accuracy: Rate }),
    ),
    job: Job.nullable().describe("Present while it is unfinished."),
  })
  .meta({ id: "Transfer" });
export type Transfer = z.infer<typeof Transfer>;

export const Scope = z.enum(["ruled", "clean", "leaking", "all"]);
export type Scope = z.infer<typeof Scope>;

/** The items that a gain is taken over, by what the producer wrote for them. */
export const SCOPES: Record<Scope, { title: string; given: Given[] }> = {
  ruled: { title: "Items with rules", given: ["clean", "leaking"] },
  clean: { title: "Without leaking items", given: ["clean"] },
  leaking: { title: "Leaking items only", given: ["leaking"] },
  all: { title: "All items", given: ["clean", "leaking", "missing"] },
};

export const Gain = z.object({
  control: Control,
  run: z.string().describe("The control's run, which is the base of each difference."),
  unchanged: z.number().int().describe("Items on which it had the producer's very rules."),
  scopes: z.record(Scope, Difference),
});
export type Gain = z.infer<typeof Gain>;

export const ProducerResult = z.object({
  source: RuleSource,
  parameters: z.number().nullable().describe("The producer's size, read from its model's name."),
  run: z.string().describe("The run that was given its rules."),
  withoutRules: z.number().int().describe("Items for which it wrote no rules."),
  leaks: Rate.describe("Of the items with rules, those whose rules name the true answer."),
  gains: z.array(Gain),
});
export type ProducerResult = z.infer<typeof ProducerResult>;

export const TransferResults = Transfer.extend({
  producers: z.array(ProducerResult).describe("Smallest first."),
}).meta({ id: "TransferResults" });
export type TransferResults = z.infer<typeof TransferResults>;
