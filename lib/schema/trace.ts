import { z } from "zod";
import { Call } from "./call.ts";
import { ConventionName } from "./convention.ts";
import { LabelRevision, LabelValue } from "./label.ts";
import { CheckedRecord, Outcome, Verdict } from "./record.ts";
import { RunHeading } from "./run.ts";

export const TraceRecord = CheckedRecord.extend({
  id: z.string(),
  run: RunHeading,
  dataset: z.object({ id: z.string(), name: z.string(), convention: ConventionName.nullable() }),
  calls: z.array(Call),
  labels: z
    .array(LabelRevision)
    .describe("Each annotator's latest revision, outside any study and in each."),
}).meta({ id: "TraceRecord" });
export type TraceRecord = z.infer<typeof TraceRecord>;

/** A line of the trace list. */
export const TraceEntry = z
  .object({
    id: z.string(),
    run: RunHeading,
    question: z.string().describe("Without appended options, or else the start of the prompt."),
    isWholePrompt: z.boolean().describe("No question could be told apart from the prompt."),
    excerpt: z.string().describe("The start of the output, or the text around a search hit."),
    excerptFrom: z.enum(["output", "story"]),
    answer: z.string().nullable(),
    modelAnswer: z.string().nullable(),
    outcome: Outcome,
    verdict: Verdict,
    words: z.number().int(),
    labels: z.array(LabelValue),
  })
  .meta({ id: "TraceEntry" });
export type TraceEntry = z.infer<typeof TraceEntry>;

/** Where a trace stands in a filter, and what else answers its item. */
export const TraceContext = z.object({
  position: z.number().int().nullable().describe("From 1; `null` if the filter leaves it out."),
  total: z.number().int(),
  previous: z.string().nullable(),
  next: z.string().nullable(),
  sameItem: z.array(TraceEntry).describe("The other traces of the same story and question."),
  linked: z.array(TraceEntry).describe("The same run's other questions on its story or scenario."),
});
export type TraceContext = z.infer<typeof TraceContext>;

export const Facet = z.object({
  key: z.string().describe("A filter's name, or `meta.` and a column's name."),
  title: z.string(),
  values: z.array(z.object({ value: z.string(), title: z.string(), count: z.number().int() })),
});
export type Facet = z.infer<typeof Facet>;

/** A facet's counts ignore its own choice, so that the alternatives stay in view. */
export const Facets = z.object({ total: z.number().int(), facets: z.array(Facet) });
export type Facets = z.infer<typeof Facets>;
