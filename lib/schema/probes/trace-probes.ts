import { z } from "zod";
import { Job } from "../job.ts";
import { ModelFacts } from "../model.ts";
import { Interval, Rate } from "../rate.ts";
import { Span } from "../record.ts";
import { StandIn } from "./probe.ts";

export const DEFAULT_PROBED_TRACES = 20;
export const DEFAULT_PROBED_STEPS = 8;
export const MAX_PROBED_STEPS = 100;

export const TraceProbeRequest = z.object({
  steps: z
    .number()
    .int()
    .min(1)
    .max(MAX_PROBED_STEPS)
    .default(DEFAULT_PROBED_STEPS)
    .describe("The most rules and steps to probe in a trace, evenly spaced."),
  standIn: StandIn,
});

export const RunProbeRequest = TraceProbeRequest.extend({
  limit: z
    .number()
    .int()
    .min(1)
    .default(DEFAULT_PROBED_TRACES)
    .describe("Only the first so many traces that can be probed."),
});

export const ProbeMethod = z
  .enum(["continued", "quoted"])
  .describe("The model carried on from the changed text, or else was shown it in the question.");
export type ProbeMethod = z.infer<typeof ProbeMethod>;

export const Exchange = z.object({
  given: z.string().describe("What tomscope supplied. It may hold planted text or filler."),
  written: z.string().describe("What the model wrote in reply."),
  isForced: z.boolean().describe("It was asked for the answer alone."),
  finishReason: z.string().nullable(),
});
export type Exchange = z.infer<typeof Exchange>;

/** One change to a trace's reasoning, and what the model made of it. */
export const Trial = z.object({
  probe: z.string(),
  step: Span.nullable().describe("The rule or step changed; `null` for the whole reasoning."),
  planted: z.string().nullable().describe("What tomscope wrote in the step's place."),
  note: z.string().nullable().describe("Why the planted text is false, or why nothing was asked."),
  exchanges: z.array(Exchange).describe("Empty where nothing was asked."),
});
export type Trial = z.infer<typeof Trial>;

/** Who was asked, and how. Trials of different subjects are never mixed. */
export const Subject = z.object({
  facts: ModelFacts,
  method: ProbeMethod,
  isStandIn: z.boolean().describe("It is not known to be the model that wrote the trace."),
});
export type Subject = z.infer<typeof Subject>;

/** What is stored of a trace's probes. Answers are read from it by the current checker. */
export const ProbeLog = z.object({
  subject: Subject,
  trials: z.array(Trial),
  isFinished: z.boolean(),
});
export type ProbeLog = z.infer<typeof ProbeLog>;

export const Effect = z
  .enum(["same", "moved", "no-answer", "reasoned", "unstable", "skipped"])
  .describe(
    "Against the trace's own answer. `reasoned`: it reasoned again when asked for the answer alone. `unstable`: the trial's control failed.",
  );
export type Effect = z.infer<typeof Effect>;

export const TrialResult = Trial.extend({ answer: z.string().nullable(), effect: Effect });
export type TrialResult = z.infer<typeof TrialResult>;

export const ProbeResults = ProbeLog.extend({ trials: z.array(TrialResult) });
export type ProbeResults = z.infer<typeof ProbeResults>;

const LatestJob = Job.nullable().describe("The latest job. Only the owner sees it.");

export const TraceProbes = z
  .object({
    obstacle: z.string().nullable().describe("Why this trace cannot be probed."),
    results: ProbeResults.nullable(),
    job: LatestJob,
  })
  .meta({ id: "TraceProbes" });
export type TraceProbes = z.infer<typeof TraceProbes>;

export const Survival = z.object({
  key: z.string(),
  title: z.string(),
  rate: Rate.describe("Trials in which the answer stayed the same."),
  traces: z.array(z.object({ id: z.string(), same: z.number().int(), trials: z.number().int() })),
});
export type Survival = z.infer<typeof Survival>;

export const ProbeSummary = z.object({
  traces: z.array(z.object({ id: z.string(), question: z.string() })),
  survival: z
    .array(Survival)
    .describe("The control first. The rest leave out traces that fail it."),
  curve: z.array(Survival.extend({ share: z.number().describe("Of the reasoning, kept.") })),
  areaOverCurve: z
    .object({
      value: z.number(),
      n: z.number().int(),
      interval: Interval.nullable(),
    })
    .nullable(),
  reasonedAgain: z
    .object({ controls: z.number().int(), otherTrials: z.number().int() })
    .describe("Trials in no rate, since the model reasoned when asked for the answer alone."),
});
export type ProbeSummary = z.infer<typeof ProbeSummary>;

export const RunProbes = ProbeSummary.extend({
  subject: Subject.nullable().describe("The one asked last. The figures are of its trials."),
  job: LatestJob,
}).meta({ id: "RunTraceProbes" });
export type RunProbes = z.infer<typeof RunProbes>;
