import { z } from "zod";
import { RunChecks } from "./checks.ts";
import { MatchSettings } from "./decrypto.ts";
import { Job } from "./job.ts";
import { ModelChoice, ModelFacts, Sampling, Seed } from "./model.ts";
import { Name, Named } from "./named.ts";
import { Rate } from "./rate.ts";
import { Outcome } from "./record.ts";
import { TransferArm } from "./rules/transfer-arm.ts";

export const RunRequest = ModelChoice.extend({
  ...Sampling.shape,
  strategy: z.string(),
  dataset: z.string().describe("A dataset's id."),
  name: Name.optional(),
  limit: z.number().int().min(1).optional().describe("Only the first so many items."),
  samples: z.number().int().min(1).max(256).default(1).describe("Outputs for each item."),
  seed: Seed.default(0),
  concurrency: z.number().int().min(1).max(64).default(4).describe("Open requests to an endpoint."),
}).meta({ id: "RunRequest" });
export type RunRequest = z.infer<typeof RunRequest>;

export const ProbeOf = z.object({
  run: z.string(),
  trace: z.string().nullable().describe("`null` where the whole run was probed."),
  isStandIn: z.boolean().describe("Another model was asked in place of that run's own."),
});
export type ProbeOf = z.infer<typeof ProbeOf>;

/** All that is needed to repeat a run that was made here. Each trace holds its own prompt. */
export const RunSettings = z.object({
  sampling: Sampling,
  seed: Seed,
  samples: z.number().int(),
  items: z.number().int(),
  promptVersion: z.number().int(),
  facts: ModelFacts.nullable().describe("`null` until the model has loaded."),
  probeOf: ProbeOf.optional().describe("Present in a run that answers the twins of another."),
  transfer: TransferArm.optional().describe("Where the run is an arm of a transfer experiment."),
  decrypto: MatchSettings.optional().describe("Where the run is a match of Decrypto."),
});
export type RunSettings = z.infer<typeof RunSettings>;

export const Slice = z.object({
  key: z.string().describe("The facet that filters traces to it, such as `meta.question_order`."),
  values: z.array(z.object({ value: z.string(), accuracy: Rate })),
});
export type Slice = z.infer<typeof Slice>;

export const RunSummary = z.object({
  traces: z.number().int(),
  outcomes: z.record(Outcome, z.number().int()),
  accuracy: Rate.describe("Right answers among graded traces; no answer counts as not right."),
  medianWords: z.number().nullable(),
  slices: z.array(Slice),
  checks: RunChecks.nullable().describe("`null` while the run is being checked again."),
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RunOrigin = z.enum(["imported", "generated", "demo"]);
export type RunOrigin = z.infer<typeof RunOrigin>;

/** What names a run wherever its traces are shown. */
export const RunHeading = z.object({
  id: z.string(),
  name: z.string(),
  model: z.string().nullable(),
  strategy: z.string().nullable(),
});
export type RunHeading = z.infer<typeof RunHeading>;

export const Run = RunHeading.extend({
  size: z
    .object({
      parameters: z.number(),
      series: z.string().describe("Its name without the size: what runs of other sizes share."),
    })
    .nullable()
    .describe("Read from the model's name."),
  origin: RunOrigin,
  file: z.string().nullable().describe("The name of the file that it was imported from."),
  dataset: Named,
  settings: RunSettings.nullable(),
  summary: RunSummary,
  labelled: z.number().int().describe("Traces that have a label."),
  job: Job.nullable().describe("Present while a run that is made here is unfinished."),
  archived: z.boolean().describe("Left out of lists unless they are asked for it."),
  createdAt: z.iso.datetime(),
}).meta({ id: "Run" });
export type Run = z.infer<typeof Run>;
