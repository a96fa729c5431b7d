import { z } from "zod";
import { Difference } from "./rate.ts";
import { Outcome, Verdict } from "./record.ts";
import { RunHeading } from "./run.ts";

export const MAX_COMPARED_RUNS = 8;
export const MAX_FLIPS = 500;

export const ComparisonRequest = z.object({
  run: z.array(z.string()).min(2).max(MAX_COMPARED_RUNS).describe("The first is the base."),
});

export const ComparedAnswer = z.object({
  id: z.string(),
  modelAnswer: z.string().nullable(),
  outcome: Outcome,
  verdict: Verdict,
});
export type ComparedAnswer = z.infer<typeof ComparedAnswer>;

export const Pairing = z.object({
  run: z.string(),
  matched: z.number().int(),
  onlyInBase: z.number().int(),
  onlyInRun: z.number().int(),
  goldDiffers: z.number().int().describe("Matched items that have more than one gold."),
  gained: z.number().int().describe("Items that it does better on than the base."),
  lost: z.number().int(),
  accuracy: Difference,
  beliefAccuracy: Difference.describe("Without the questions that ask for a plain fact."),
  genuine: Difference,
  mcnemar: z
    .number()
    .nullable()
    .describe("The exact p, given only where each story has one outcome in each run."),
});
export type Pairing = z.infer<typeof Pairing>;

/** Runs joined by item. Several samples of one item are averaged first. */
export const Comparison = z
  .object({
    runs: z.array(RunHeading),
    pairs: z.array(Pairing).describe("Each later run against the first."),
    flipCount: z.number().int(),
    flips: z
      .array(
        z.object({
          question: z.string(),
          answer: z.string().nullable(),
          answers: z.array(z.array(ComparedAnswer)).describe("For each run, its samples."),
        }),
      )
      .describe(`The first ${MAX_FLIPS} items on which a run and the base differ in accuracy.`),
  })
  .meta({ id: "Comparison" });
export type Comparison = z.infer<typeof Comparison>;
