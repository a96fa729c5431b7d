import { z } from "zod";
import { Failure } from "../errors.ts";
import { ImportResult, Job } from "../job.ts";
import { ReadingOptions, Remedy, TableOutline } from "../reading.ts";
import { Preview, PreviewRecord } from "./preview.ts";

export const UploadedFile = z.object({
  id: z.string(),
  name: z.string().describe("With the folders that it lay in."),
  bytes: z.number().int(),
  status: z.enum(["reading", "ready", "companion", "queued", "imported", "failed"]),
  partOf: z.string().nullable().describe("For a companion, the file that reads it."),
  options: ReadingOptions,
  remedies: z.array(Remedy).describe("The options that its refusals have asked for so far."),
  columnsKey: z.string().nullable().describe("Equal for plain tables with the same columns."),
  preview: Preview.nullable(),
  error: Failure.nullable(),
  imported: ImportResult.nullable(),
});
export type UploadedFile = z.infer<typeof UploadedFile>;

/** Files that wait on the server to be imported. Its job previews them or imports them. */
export const Upload = z
  .object({ id: z.string(), job: Job, files: z.array(UploadedFile) })
  .meta({ id: "Upload" });
export type Upload = z.infer<typeof Upload>;

export const FileSample = z.object({
  records: z.array(PreviewRecord).describe("The first few. Long texts end in an ellipsis."),
  outline: TableOutline.nullable().describe("Where columns can be mapped."),
});
export type FileSample = z.infer<typeof FileSample>;

export const FileChoice = z.object({ files: z.array(z.string()).min(1) });

export const ReadingChange = FileChoice.extend({
  options: ReadingOptions.describe("These replace the files' options."),
});
export type ReadingChange = z.infer<typeof ReadingChange>;
