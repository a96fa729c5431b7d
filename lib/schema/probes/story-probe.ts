import { z } from "zod";
import { CheckedRecord } from "../record.ts";
import { Run } from "../run.ts";
import { StandIn } from "./probe.ts";

/** Which of a run's traces to make twins of. By default, all. */
export const TwinsScope = z.object({
  trace: z.string().optional().describe("Only this trace of the run."),
  limit: z.coerce.number().int().min(1).optional().describe("The first so many that have twins."),
});
export type TwinsScope = z.infer<typeof TwinsScope>;

export const TwinsRequest = TwinsScope.extend({ standIn: StandIn });
export type TwinsRequest = z.infer<typeof TwinsRequest>;

export const TraceTwins = z.object({
  twins: z
    .array(CheckedRecord.extend({ id: z.string().nullable().describe("`null` until answered.") }))
    .describe("The original first. Empty where the engine can make none."),
  run: Run.nullable().describe("The latest run that answers them."),
});
export type TraceTwins = z.infer<typeof TraceTwins>;
