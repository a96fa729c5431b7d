import { z } from "zod";
import { ModelChoice, Sampling, Seed } from "../model.ts";

/** A model and how it is asked: a run's own, or one that the user names to stand for it. */
export const ProbeModel = ModelChoice.extend({
  ...Sampling.shape,
  strategy: z.string(),
  seed: Seed.default(0),
}).meta({ id: "ProbeModel" });
export type ProbeModel = z.infer<typeof ProbeModel>;

export const StandIn = ProbeModel.optional().describe(
  "A model to ask in place of the run's own. The result is recorded as a stand-in's.",
);

/** Whether a run's model can be asked again. Exactly one of the two is `null`. */
export const RunModel = z.object({
  model: ProbeModel.nullable(),
  reason: z.string().nullable().describe("Why it is not at hand."),
});
export type RunModel = z.infer<typeof RunModel>;
