import { z } from "zod";
import { Call } from "../call.ts";
import { Failure } from "../errors.ts";
import { ModelChoice, ModelFacts, Sampling, Seed } from "../model.ts";
import { Progress } from "../progress.ts";
import { CheckedRecord } from "../record.ts";

const MAX_TYPED_STORY_LENGTH = 50_000;

export const AskRequest = ModelChoice.extend({
  ...Sampling.shape,
  strategy: z.string(),
  story: z.string().min(1).max(MAX_TYPED_STORY_LENGTH),
  question: z.string().min(1).max(5000),
  answer: z.string().max(1000).nullable().default(null).describe("Gold, to grade against."),
  choices: z.array(z.string().max(1000)).max(26).nullable().default(null),
  seed: Seed.default(0),
  run: z.string().optional().describe("Reach the endpoint as this run did, saved or not."),
}).meta({ id: "AskRequest" });
export type AskRequest = z.infer<typeof AskRequest>;

/** Sent as server-sent events, with `event` as the name and `data` as JSON. */
export const AskEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("progress"), data: Progress }),
  z.object({ event: z.literal("model"), data: ModelFacts }),
  z.object({ event: z.literal("call"), data: Call.pick({ messages: true, prefill: true }) }),
  z.object({ event: z.literal("token"), data: z.object({ text: z.string() }) }),
  z.object({ event: z.literal("record"), data: CheckedRecord.extend({ calls: z.array(Call) }) }),
  z.object({ event: z.literal("error"), data: z.object({ error: Failure }) }),
]);
export type AskEvent = z.infer<typeof AskEvent>;
