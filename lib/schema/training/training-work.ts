// What passes between the app and whoever trains. lib/trainer reads and writes these shapes too.
import { z } from "zod";
import { Call } from "../call.ts";
import { ConventionName } from "../convention.ts";
import { Failure } from "../errors.ts";
import { Item } from "../item.ts";
import { Progress } from "../progress.ts";
import { Score } from "./reward.ts";
import { Trained } from "./trained.ts";
import { TrainingSettings } from "./training.ts";

const Step = z.number().int().min(0);
const RowNumber = z.number().int().min(0).describe("The question's position in its dataset.");

export const Asked = Call.pick({ messages: true, prefill: true }).extend({ row: RowNumber });
export type Asked = z.infer<typeof Asked>;

export const Example = Asked.extend({
  item: Item,
  completion: z.string().nullable().describe("What SFT teaches, after the prefill."),
});
export type Example = z.infer<typeof Example>;

export const Claim = z.object({
  checkpoint: Step.describe("The step of the trainer's last checkpoint. Later ones are redone."),
});

export const TrainingWork = z.object({
  attempt: z.number().int().describe("Goes with each event, so that a stale trainer is refused."),
  model: z.string().describe("What to load, unless there is a warm start."),
  settings: TrainingSettings,
  convention: ConventionName.nullable(),
  trained: Trained,
  examples: z.array(Example),
  order: z.array(z.number().int()).describe("Indexes of examples, a batch for each step."),
  validation: z.array(Asked),
  validated: z.number().int().describe("How many of them are answered at the checkpoint."),
});
export type TrainingWork = z.infer<typeof TrainingWork>;

export const Answered = z.object({
  row: RowNumber,
  output: z.string(),
  finishReason: z.enum(["stop", "length"]),
});
export type Answered = z.infer<typeof Answered>;

const Timed = z.object({ step: Step, seconds: z.number().min(0) });

export const WorkEvent = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("loaded"), hardware: z.string().max(200) }),
  Timed.extend({
    kind: z.literal("step"),
    loss: z.number().nullable(),
    rollouts: z.array(Answered.extend(Score.shape)).describe("Group by group."),
  }),
  Timed.extend({ kind: z.literal("answers"), answers: z.array(Answered) }),
  z.object({ kind: z.literal("checkpoint"), step: Step }),
]);
export type WorkEvent = z.infer<typeof WorkEvent>;

/** What a trainer on another machine tells the app, at least every few seconds. */
export const Report = z.object({
  attempt: z.number().int(),
  event: WorkEvent.optional(),
  progress: Progress.optional(),
  ending: z
    .object({ status: z.enum(["done", "stopped", "failed"]), error: Failure.optional() })
    .optional(),
});
export type Report = z.infer<typeof Report>;

export const ReportReply = z.object({ stop: z.boolean() });
export type ReportReply = z.infer<typeof ReportReply>;
