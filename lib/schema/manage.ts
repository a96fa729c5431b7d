import { z } from "zod";
import { MAX_NAME_LENGTH, Named } from "./named.ts";

export const ArchivedQuery = z.object({
  archived: z.stringbool().default(false).describe("`true` includes what has been archived."),
});

export const Change = z
  .strictObject({
    name: z.string().trim().min(1, "Give it a name.").max(MAX_NAME_LENGTH).optional(),
    archived: z.boolean().optional(),
  })
  .meta({ id: "Change" });
export type Change = z.infer<typeof Change>;

/** What can be renamed and archived, spelt as in its routes. */
export type Changeable = "runs" | "datasets";

/** There is one demo, so its routes have no id. */
export type Deletable = Changeable | "studies" | "demo";

/** All that a deletion takes with it. */
export const Deletion = z
  .object({
    runs: z.array(Named).describe("With their twins, and every arm of an experiment among them."),
    datasets: z.array(Named),
    studies: z.array(Named),
    trainings: z.array(Named).describe("With their weights. Exported models stay."),
    tours: z.array(Named),
    traces: z.number().int(),
    givenEvents: z
      .number()
      .int()
      .describe("Stories that go with events that a model proposed or a person edited."),
    labels: z
      .number()
      .int()
      .describe("Each with its history. Rulings, practice and labels taken back count too."),
    people: z.number().int().describe("Those who gave the labels."),
    keptExperiments: z
      .array(Named)
      .describe("Finished experiments that were given these runs' rules. Their prompts hold them."),
    obstacle: z.string().nullable().describe("Why it cannot be deleted now, and what to do."),
  })
  .meta({ id: "Deletion" });
export type Deletion = z.infer<typeof Deletion>;

export const DeleteRequest = z.object({
  labels: z.coerce
    .number()
    .int()
    .min(0)
    .default(0)
    .describe("How many labels will be lost. With any other number than the true one: 409."),
});
