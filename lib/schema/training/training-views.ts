// What the screens show of a training, whether it was made here or imported as a log.
import { z } from "zod";
import { Difference, Rate } from "../rate.ts";
import { Outcome, Verdict } from "../record.ts";
import { Training } from "./training.ts";

export const MOST_LISTED = 300;
export const MOST_SHOWN_CHARACTERS = 6000;

const Parts = z.record(z.string(), z.number().nullable());

/** The traces of one step, added up. */
export const StepFigures = z.object({
  step: z.number().int(),
  traces: z.number().int(),
  reward: z.number().nullable().describe("The mean."),
  parts: Parts.describe("The mean of each part of the reward."),
  right: z.number().int(),
  graded: z.number().int(),
  words: z.number().describe("The mean length of the reasoning."),
  verdicts: z.partialRecord(Verdict, z.number().int()),
  groups: z.number().int().describe("Those with two rollouts or more."),
  flatGroups: z.number().int().describe("Those whose rewards are all alike, and teach nothing."),
});
export type StepFigures = z.infer<typeof StepFigures>;

export const Validation = StepFigures.extend({
  accuracy: Rate,
  rise: Difference.describe("In reward since the first validation, paired by question."),
});
export type Validation = z.infer<typeof Validation>;

export const Stretch = z.object({
  from: z.number().int(),
  to: z.number().int(),
  words: z.number(),
  tracking: z.number().nullable().describe("The share of judged traces that follow who saw what."),
  accuracy: z.number().nullable(),
});
export type Stretch = z.infer<typeof Stretch>;

export const Collapse = z.object({
  sign: z.enum(["length", "tracking"]),
  step: z.number().int().describe("From here to the last step, the sign holds."),
  before: Stretch,
  after: Stretch,
});
export type Collapse = z.infer<typeof Collapse>;

export const TrainingLog = z.object({
  id: z.string().describe("The run's id, which the routes of a training take too."),
  name: z.string(),
  rollouts: z.number().int(),
  steps: z.number().int(),
});
export type TrainingLog = z.infer<typeof TrainingLog>;

export const Curves = z
  .object({
    id: z.string(),
    name: z.string(),
    training: Training.nullable().describe("`null` for an imported log."),
    rollouts: z.array(StepFigures),
    validations: z.array(Validation).describe("Greedy answers on held-out questions."),
    losses: z.array(z.object({ step: z.number().int(), loss: z.number().nullable() })),
    collapse: Collapse.nullable(),
  })
  .meta({ id: "Curves" });
export type Curves = z.infer<typeof Curves>;

export const ShownRollout = z.object({
  id: z.string().describe("The trace's."),
  step: z.number().int(),
  isValidation: z.boolean(),
  output: z.string().describe(`With its prefill, up to ${MOST_SHOWN_CHARACTERS} characters.`),
  isCut: z.boolean(),
  modelAnswer: z.string().nullable(),
  outcome: Outcome,
  verdict: Verdict,
  words: z.number().int(),
  reward: z.number().nullable(),
  parts: Parts,
  advantage: z.number().nullable(),
});
export type ShownRollout = z.infer<typeof ShownRollout>;

/** A question with some answers to it. */
export const Answers = z.object({
  story: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  rollouts: z.array(ShownRollout).describe(`At most ${MOST_LISTED}.`),
});
export type Answers = z.infer<typeof Answers>;

export const GroupRequest = z.object({
  step: z.coerce.number().int().min(0).optional().describe("The nearest is taken, or the last."),
  group: z.string().optional().describe("By default the one with the widest spread."),
});
export type GroupRequest = z.infer<typeof GroupRequest>;

export const GroupView = Answers.extend({
  step: z.number().int(),
  group: z.string(),
  groups: z
    .array(z.object({ group: z.string(), question: z.string(), spread: z.number().nullable() }))
    .describe(`The step's ${MOST_LISTED} with the widest spread.`),
  isAdvantageDerived: z.boolean().describe("The log had none, so it was made from the rewards."),
}).meta({ id: "GroupView" });
export type GroupView = z.infer<typeof GroupView>;

export const FollowRequest = z.object({
  trace: z.string().optional().describe("Any trace of the question. By default the first listed."),
});

export const FollowView = z
  .object({
    questions: z
      .array(
        z.object({
          trace: z.string(),
          question: z.string(),
          change: z.enum(["learnt", "lost", "same"]).describe("From its first step to its last."),
          isChosen: z.boolean(),
        }),
      )
      .describe(
        `Up to ${MOST_LISTED} that were asked at two steps or more, the changed ones first.`,
      ),
    chosen: Answers.nullable(),
  })
  .meta({ id: "FollowView" });
export type FollowView = z.infer<typeof FollowView>;
