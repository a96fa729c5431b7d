import { z } from "zod";
import { Terms } from "../dataset.ts";
import { ModelChoice } from "../model.ts";
import { Name } from "../named.ts";
import { View } from "./tour.ts";

export const MOST_SHARED_TRACES = 50_000;

const Ids = z.array(z.string()).max(1000).default([]);

/** With no run, view or tour, it is every run that is not archived, and every tour. */
export const ShareRequest = z
  .object({
    runs: Ids,
    views: z.array(View).max(1000).default([]).describe("The copy opens on the first."),
    tours: Ids,
    leaveOut: Ids.describe(
      "Runs that the Runs page, or choosing nothing, would otherwise bring in.",
    ),
    title: Name.optional(),
    url: z
      .url({ protocol: /^https?$/, error: "Give a whole address, such as https://a.org/talk/." })
      .optional()
      .describe("Where the site will be, for link previews and the single file's QR code."),
    names: z.boolean().default(false).describe("Annotators keep their names."),
    notes: z.boolean().default(false),
    model: ModelChoice.shape.model.optional().describe("For the playground to run."),
    precision: ModelChoice.shape.precision,
  })
  .meta({ id: "ShareRequest" });
export type ShareRequest = z.infer<typeof ShareRequest>;

export const Credit = Terms.extend({ dataset: z.string() });
export type Credit = z.infer<typeof Credit>;

export const SharePreview = z.object({
  title: z.string(),
  runs: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      traces: z.number().int(),
      isWhole: z.boolean().describe("Of the others, only single traces go in, and no figures."),
      isOptional: z.boolean().describe("It may be named in `leaveOut`."),
    }),
  ),
  credits: z.array(Credit),
  warnings: z.array(z.string()),
});
export type SharePreview = z.infer<typeof SharePreview>;

/** A copy that a server has made. It does not follow later changes to the store. */
export const Share = z
  .object({
    id: z.string(),
    title: z.string(),
    traces: z.number().int(),
    tours: z.record(z.string(), z.array(View)).describe("By tour, the views of its stops."),
    hasSingleFile: z.boolean(),
    link: z.string().nullable().describe("Opens it with no sign-in, until it is deleted."),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Share" });
export type Share = z.infer<typeof Share>;

export const ShareDownload = z.object({
  format: z.enum(["zip", "html"]).default("zip").describe("The site, or its single file."),
});
export type ShareDownload = z.infer<typeof ShareDownload>;
