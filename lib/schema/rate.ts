import { z } from "zod";

export const Interval = z.object({ low: z.number(), high: z.number() });
export type Interval = z.infer<typeof Interval>;

export const Rate = z
  .object({
    hits: z.number().int(),
    n: z.number().int(),
    stories: z.number().int(),
    value: z.number().nullable().describe("`null` where n is 0."),
    interval: Interval.nullable().describe(
      "95%, clustered by story. `null` with fewer than two stories.",
    ),
  })
  .meta({ id: "Rate" });
export type Rate = z.infer<typeof Rate>;

export const Difference = z
  .object({
    n: z.number().int().describe("Items that both runs have."),
    stories: z.number().int(),
    base: z.number().nullable().describe("The base run's share on those items."),
    other: z.number().nullable(),
    value: z.number().nullable().describe("The other run's share less the base run's."),
    interval: Interval.nullable(),
  })
  .meta({ id: "Difference" });
export type Difference = z.infer<typeof Difference>;
