import { z } from "zod";
import { type Permission, Terms } from "../dataset.ts";
import { Job } from "../job.ts";

export const Published = z
  .object({
    id: z.string().describe("The name that `tomscope fetch` takes."),
    title: z.string(),
    kind: z.enum(["runs", "benchmark"]),
    summary: z.string(),
    ...Terms.shape,
    caveat: z.string().nullable().describe("What else to know before using it."),
    repository: z.string().describe("On GitHub, as `owner/name`."),
    commit: z.string(),
    parts: z.number().int().describe("How many runs or datasets it makes."),
    storedParts: z.number().int().describe("How many of them were fetched and are still stored."),
    datasetId: z.string().nullable().describe("The dataset of the first stored part."),
    job: Job.nullable().describe("The latest job that was started for it."),
  })
  .meta({ id: "Published" });
export type Published = z.infer<typeof Published>;

export const PERMISSION_WORDS: Record<Permission, string> = {
  allowed: "Allowed",
  forbidden: "Not allowed",
  unknown: "Not stated",
};

export function isStored({ parts, storedParts }: Published): boolean {
  return storedParts === parts;
}

/** Empty where nothing of it is stored. */
export function describePresence(published: Published): string {
  if (isStored(published)) return "here";
  return published.storedParts === 0 ? "" : `${published.storedParts} of ${published.parts} here`;
}

export function sourcePage({ repository, commit }: Published): string {
  return `https://github.com/${repository}/tree/${commit}`;
}
