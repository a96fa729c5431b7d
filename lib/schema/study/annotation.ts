// All that an annotator's browser ever gets. Each schema lists what may pass, so that a field which
// is added to a record stays behind.
import { z } from "zod";
import { ConventionName } from "../convention.ts";
import { EventsOrigin, GivenEvents } from "../given-events.ts";
import { LabelRevision, LabelValue } from "../label.ts";
import { CheckedRecord, Posterior, Rule, Span, Step } from "../record.ts";

const WHERE = { text: true, call: true, start: true, end: true, marker: true } as const;

export const BlindTrace = z.object({
  story: z.string(),
  question: z.string(),
  choices: z.array(z.string()).nullable(),
  outputs: z.array(z.string()).describe("Each call's output. Prompts are left out."),
  rules: z.array(Rule.pick({ ...WHERE, condition: true, consequence: true })),
  steps: z.array(Step.pick(WHERE)),
  answerSpan: Span.nullable(),
  answeredBy: CheckedRecord.shape.answeredBy,
  posterior: Posterior.nullable().describe("Under `bayes`, all the reasoning that there is."),
  evidence: z
    .object({
      convention: ConventionName.nullable(),
      answer: z.string().nullable(),
      eventsFrom: EventsOrigin.nullable(),
      events: GivenEvents.nullable(),
    })
    .nullable()
    .describe("For the lanes and the true answer. `null` where the study hides them."),
});
export type BlindTrace = z.infer<typeof BlindTrace>;

export const Assignment = z
  .object({
    id: z.string().describe("Random, and another for each annotator of a trace."),
    position: z.number().int().describe("In this annotator's own order, from 0."),
    trace: BlindTrace,
    isPractice: z.boolean(),
    feedback: z
      .object({ label: LabelValue, text: z.string() })
      .nullable()
      .describe("For a practice item, once it has been labelled."),
    isSkipped: z.boolean(),
    own: LabelRevision.omit({ verdictInView: true })
      .nullable()
      .describe("This annotator's latest revision."),
  })
  .meta({ id: "Assignment" });
export type Assignment = z.infer<typeof Assignment>;

export const StudyBrief = z
  .object({
    id: z.string(),
    name: z.string(),
    instructions: z.string(),
    tags: z.array(z.string()),
    isOpen: z.boolean(),
    labelled: z.number().int().describe("By this annotator, practice aside."),
    handedOut: z.number().int().describe("Their assignments so far, practice and skips included."),
    remaining: z.number().int().describe("Traces that they could still label, held ones included."),
  })
  .meta({ id: "StudyBrief" });
export type StudyBrief = z.infer<typeof StudyBrief>;

export const MOST_UNSKIPS = 100;

export const QueueRequest = z.object({
  hold: z.number().int().min(0).max(5).default(2).describe("How many unlabelled traces to hold."),
  unskip: z
    .array(z.string())
    .max(MOST_UNSKIPS)
    .default([])
    .describe("Skipped assignments to hold again. One whose seat is taken stays skipped."),
});

export const Queue = z.object({
  study: StudyBrief,
  held: z.array(Assignment).describe("Neither labelled nor skipped, in order."),
  othersHold: z.boolean().describe("More may come, if others give up what they hold."),
});
export type Queue = z.infer<typeof Queue>;
