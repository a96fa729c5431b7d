import { z } from "zod";

export const Rate = z
  .object({
    hits: z.number().int(),
    n: z.number().int(),
    stories: z.number().int(),
    value: z.number().nullable().describe("`null` where n is 0."),
    interval: z
      .object({ low: z.number(), high: z.number() })
      .nullable()
      .describe("95%, clustered by story. `null` with fewer than two stories."),
  })
  .meta({ id: "Rate" });
export type Rate = z.infer<typeof Rate>;
