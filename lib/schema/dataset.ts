import { z } from "zod";
import { DatasetAudit } from "./checks.ts";
import { ConventionName } from "./convention.ts";
import { Job } from "./job.ts";

export const Permission = z.enum(["allowed", "forbidden", "unknown"]);
export type Permission = z.infer<typeof Permission>;

/** Whose a dataset is, and what its authors allow. */
export const Terms = z.object({
  credit: z.string().nullable(),
  licence: z.string().nullable(),
  training: Permission.default("unknown"),
  republishing: Permission.default("unknown"),
});
export type Terms = z.infer<typeof Terms>;

export const ConventionChoice = z.object({
  convention: ConventionName.nullable().describe("`null` chooses from each story's wording."),
});

export const Dataset = z
  .object({
    id: z.string(),
    name: z.string(),
    items: z.number().int(),
    stories: z.number().int(),
    runs: z.number().int(),
    ...Terms.shape,
    ...ConventionChoice.shape,
    hasGames: z.boolean().describe("Recorded Decrypto games, whose hints can be played again."),
    archived: z.boolean().describe("Left out of lists unless they are asked for it."),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof Dataset>;

export const Overlap = z.object({ id: z.string(), name: z.string(), stories: z.number().int() });
export type Overlap = z.infer<typeof Overlap>;

export const DatasetDetail = Dataset.extend({
  audit: DatasetAudit.nullable().describe("`null` while it is being checked again."),
  proposing: Job.nullable().describe("Present while a model proposes its stories' events."),
  overlaps: z.array(Overlap).describe("Other datasets that have some of its stories."),
});
export type DatasetDetail = z.infer<typeof DatasetDetail>;
