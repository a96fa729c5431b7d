import { z } from "zod";
import { Call } from "../call.ts";
import { Job } from "../job.ts";
import { LabelValue } from "../label.ts";
import { ModelChoice, ModelFacts, Sampling } from "../model.ts";
import { Interval, Rate } from "../rate.ts";

/** A model's label. It is never a verdict, and never a person's label. */
export const Judgement = z.object({
  judge: z.string().describe("The model, its weights and the prompt's version."),
  label: LabelValue.nullable().describe("`null` where the reply holds none."),
  facts: ModelFacts,
  rubricVersion: z.number().int(),
  call: Call,
});
export type Judgement = z.infer<typeof Judgement>;

export const JudgeAgreement = z
  .object({
    same: Rate.describe("Labels that the judge's equals. A reply with no label never does."),
    commonest: Rate.describe("What always giving the commonest of those labels would score."),
    kappa: z.number().nullable(),
    kappaInterval: Interval.nullable(),
    inView: z.number().int().describe("Labels given with the checks, and so any judge, in view."),
    annotators: z.array(z.string()).describe("Whose labels those are."),
  })
  .meta({ id: "JudgeAgreement" });
export type JudgeAgreement = z.infer<typeof JudgeAgreement>;

export const TraceJudgements = z.object({
  items: z.array(Judgement.extend({ agreement: JudgeAgreement })),
});
export type TraceJudgements = z.infer<typeof TraceJudgements>;

export const RunJudges = z.object({
  unchecked: z.number().int().describe("The run's traces on which the checker abstains."),
  judges: z.array(
    z.object({
      judge: z.string(),
      agreement: JudgeAgreement.describe("Over the whole store."),
      labels: z.record(LabelValue, Rate).describe("Of the unchecked traces that it has judged."),
      unread: z.number().int().describe("Its replies on this run that hold no label."),
    }),
  ),
  job: Job.nullable(),
});
export type RunJudges = z.infer<typeof RunJudges>;

export const JudgeRequest = ModelChoice.extend({
  maxTokens: Sampling.shape.maxTokens,
  limit: z
    .number()
    .int()
    .min(1)
    .default(100)
    .describe("The first so many labelled traces, and as many unchecked ones."),
});
export type JudgeRequest = z.infer<typeof JudgeRequest>;
