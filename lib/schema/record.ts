import { z } from "zod";
import { ConventionName } from "./convention.ts";
import { EventsOrigin, GivenEvents } from "./given-events.ts";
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

export const ClaimStatus = z.enum(["true", "false", "unchecked"]);
export type ClaimStatus = z.infer<typeof ClaimStatus>;

/** A statement in a step that can be held against the story. */
export const Claim = z.object({
  kind: z.enum(["event", "location", "order", "perception", "belief", "action"]),
  text: z.string().describe("The words of the step that make it."),
  status: ClaimStatus,
  reason: z.string().describe("Why, in a few words. Sentences are numbered from 1 here."),
  sentences: z.array(z.number().int()).describe("The story sentences that decide it, from 0."),
});
export type Claim = z.infer<typeof Claim>;

export const Step = Span.extend({
  marker: Marker,
  status: ClaimStatus.describe("False if any claim is; true if one is and none is false."),
  claims: z.array(Claim),
});
export type Step = z.infer<typeof Step>;

/** In this story. `idle` is a rule whose condition is never met. */
export const RuleStatus = z.enum(["holds", "fails", "idle", "unchecked"]);
export type RuleStatus = z.infer<typeof RuleStatus>;

export const RuleFiring = z.object({
  people: z.array(z.string()).describe("Those of whom the consequence speaks."),
  sentence: z.number().int().describe("The story sentence at which it applies, from 0."),
  holds: z.boolean(),
});
export type RuleFiring = z.infer<typeof RuleFiring>;

export const Rule = Span.extend({
  marker: Marker,
  condition: z.string().nullable().describe("The if part, where the rule divides into two."),
  consequence: z.string().nullable().describe("The then part."),
  status: RuleStatus,
  reason: z.string().describe("Why it has that status. Sentences are numbered from 1 here."),
  meaning: z.string().nullable().describe("What it was taken to say, if it was read."),
  firings: z.array(RuleFiring).describe("The first 40 places where its condition is met."),
  predicts: z.string().nullable().describe("The answer that it gives to the question, if any."),
  followed: z.boolean().nullable().describe("Whether the model gave that answer."),
});
export type Rule = z.infer<typeof Rule>;

/** `no-answer`: the output commits to nothing. `ungraded`: the true answer is not known. */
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

export const VERDICT_TITLES: Record<Verdict, string> = {
  genuine: "Genuine",
  mistaken: "Mistaken",
  gap: "Knows but does not act",
  shortcut: "Shortcut",
  unclear: "Unclear",
  unchecked: "Unchecked",
  "no-reasoning": "No reasoning",
  control: "Control question",
};

/** Why the engine gives no answer. */
export const Abstention = z.object({
  reason: z.string(),
  sentence: z.number().int().nullable().describe("From 0. `null` if the question is the cause."),
  text: z.string().nullable(),
});
export type Abstention = z.infer<typeof Abstention>;

export const Posterior = z.object({
  people: z.array(z.string()),
  candidates: z.array(z.string()),
  sentences: z
    .array(z.object({ perceived: z.number(), shares: z.array(z.number()) }))
    .describe("After each, the chance of each candidate."),
});
export type Posterior = z.infer<typeof Posterior>;

/** What `check`, `export` and the API give for a trace. `null` is unknown or not applicable. */
export const CheckedRecord = Item.extend({
  output: z.string().nullable().describe("The last call's output."),
  model: z.string().nullable(),
  strategy: z.string().nullable(),
  sourceId: z.string().nullable().describe("The `id` that the imported file gave the row."),
  metadata: Metadata,
  derivedAnswer: z.string().nullable().describe("From the belief engine alone, never from gold."),
  abstention: Abstention.nullable(),
  eventsFrom: EventsOrigin.nullable().describe("Of the events behind the lanes and the checks."),
  events: GivenEvents.nullable().describe("Those events, unless they were parsed."),
  goldContradicted: z.boolean().nullable().describe("Gold and the derived answer differ."),
  order: z.number().int().nullable().describe("How many minds deep it asks; 0 is a fact."),
  convention: ConventionName.nullable(),
  checkerVersion: z.number().int(),
  shortcuts: z
    .record(z.string(), z.string().nullable())
    .nullable()
    .describe("What each shortcut answers; `null` where it does not apply."),
  shortcutsRight: z.array(z.string()).nullable().describe("Those that give the true answer."),
  shortcutsFollowed: z.array(z.string()).nullable().describe("Those that give the model's."),
  modelAnswer: z.string().nullable(),
  answeredBy: z
    .enum(["model", "engine", "posterior"])
    .describe("Under `symbolic` and `bayes`, code makes `modelAnswer` from what the model gave."),
  posterior: Posterior.nullable(),
  answerSpan: Span.nullable().describe("Where the model's answer was read."),
  outcome: Outcome.nullable(),
  correct: z.boolean().nullable().describe("False too where no answer was found."),
  correctByDerived: z.boolean().nullable().describe("Graded against the derived answer instead."),
  gradedAgainst: z.enum(["gold", "derived"]).nullable(),
  rules: z.array(Rule),
  steps: z.array(Step),
  firstError: z.number().int().nullable().describe("The index of the first false step."),
  verdict: Verdict.nullable(),
  verdictReason: z.string().nullable(),
}).meta({ id: "CheckedRecord" });
export type CheckedRecord = z.infer<typeof CheckedRecord>;
