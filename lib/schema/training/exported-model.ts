import { z } from "zod";
import { Trained } from "./trained.ts";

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

/** Held-out questions, answered greedily by the app itself and by PyTorch at fp32. */
export const QuestionAgreement = z.object({
  questions: z.int(),
  sameAnswers: z.int(),
  sameOutputs: z.int().describe("Character for character, up to the end of the answer."),
});
export type QuestionAgreement = z.infer<typeof QuestionAgreement>;

export const ExportRecord = z.object({
  source: z.string(),
  revision: z.string().nullable(),
  precisions: z.partialRecord(ExportPrecision, Agreement),
  trained: Trained.optional(),
  onQuestions: z.partialRecord(ExportPrecision, QuestionAgreement).optional(),
});
export type ExportRecord = z.infer<typeof ExportRecord>;
