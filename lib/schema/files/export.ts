import { z } from "zod";

export const ExportFormat = z.enum(["jsonl", "csv", "archive"]);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const ExportRequest = z.object({
  run: z.array(z.string()).default([]).describe("Only these runs. By default, all."),
  format: ExportFormat.default("jsonl"),
});
export type ExportRequest = z.infer<typeof ExportRequest>;
