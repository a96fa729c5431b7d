import { z } from "zod";
import { Item, Metadata } from "./item.ts";

/** A stretch of one call's output. Offsets count code points, as Python's slices do. */
export const Span = z.object({
  text: z.string(),
  call: z.number().int().nonnegative(),
  start: z.number().int().nonnegative(),
  end: z.number().int().nonnegative(),
});
export type Span = z.infer<typeof Span>;

const Marker = z.string().nullable().describe("The list number or bullet before it, as written.");

export const Step = Span.extend({
  marker: Marker,
  status: z.enum(["true", "false", "unchecked"]).nullable(),
});
export type Step = z.infer<typeof Step>;

export const Rule = Span.extend({
  marker: Marker,
  condition: z.string().nullable().describe("The if part, where the rule divides into two."),
  consequence: z.string().nullable().describe("The then part."),
  status: z.enum(["holds", "fails", "idle", "unchecked"]).nullable(),
});
export type Rule = z.infer<typeof Rule>;

/** `no-answer`: there is gold but the output commits to nothing. `ungraded`: there is no gold. */
export const Outcome = z.enum(["right", "wrong", "no-answer", "ungraded"]);
export type Outcome = z.infer<typeof Outcome>;

export const OUTCOME_TITLES: Record<Outcome, string> = {
  right: "Right",
  wrong: "Wrong",
  "no-answer": "No answer",
  ungraded: "Not graded",
};

export const Verdict = z.enum([
  "genuine",
  "shortcut",
  "mistaken",
  "gap",
  "unclear",
  "control",
  "unchecked",
  "no-reasoning",
]);
export type Verdict = z.infer<typeof Verdict>;

/** What `check`, `export` and the API give for a trace. `null` is unknown or not applicable. */
export const CheckedRecord = Item.extend({
  output: z.string().nullable().describe("The last call's output."),
  model: z.string().nullable(),
  strategy: z.string().nullable(),
  sourceId: z.string().nullable().describe("The `id` that the imported file gave the row."),
  metadata: Metadata,
  derivedAnswer: z.string().nullable(),
  order: z.number().int().nullable(),
  convention: z.string().nullable(),
  checkerVersion: z.number().int(),
  shortcuts: z.record(z.string(), z.string().nullable()).nullable(),
  modelAnswer: z.string().nullable(),
  answerSpan: Span.nullable().describe("Where the model's answer was read."),
  outcome: Outcome.nullable(),
  correct: z.boolean().nullable().describe("False too where no answer was found."),
  gradedAgainst: z.enum(["gold", "derived"]).nullable(),
  rules: z.array(Rule),
  steps: z.array(Step),
  verdict: Verdict.nullable(),
}).meta({ id: "CheckedRecord" });
export type CheckedRecord = z.infer<typeof CheckedRecord>;
