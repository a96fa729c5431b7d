import { z } from "zod";

/** Says where an exported model came from, and how well it agrees with its source. */
export const EXPORT_RECORD_FILE = "tomscope-export.json";

export const ExportPrecision = z.enum(["fp32", "q4"]);
export type ExportPrecision = z.infer<typeof ExportPrecision>;

const Agreement = z.object({
  prompts: z.int(),
  sameAnswers: z.int(),
  tokens: z.int(),
  sameTokens: z.int(),
  meanKl: z.number(),
});

export const ExportRecord = z.object({
  source: z.string(),
  revision: z.string().nullable(),
  precisions: z.partialRecord(ExportPrecision, Agreement),
});
export type ExportRecord = z.infer<typeof ExportRecord>;
