import { z } from "zod";

/** What a table's column can be read as. */
export const MappedField = z.enum([
  "story",
  "question",
  "prompt",
  "answer",
  "choices",
  "output",
  "reasoning",
  "model",
  "strategy",
  "run",
  "id",
]);
export type MappedField = z.infer<typeof MappedField>;

/** The column of each field. An empty name leaves a field unread; the rest are found as usual. */
export const ColumnMap = z.partialRecord(MappedField, z.string().max(500));
export type ColumnMap = z.infer<typeof ColumnMap>;

/** What settles how a file is read. Each is also a flag of `import` and `check`. */
export const ReadingOptions = z.object({
  encoding: z.string().max(40).optional().describe("For text that is not UTF-8."),
  seed: z.coerce.number().int().optional().describe("For options that are shuffled. By default 0."),
  map: ColumnMap.optional(),
  sheet: z.string().max(200).optional().describe("A workbook's sheet, or a list in a JSON object."),
  delimiter: z.string().min(1).max(4).optional(),
  headerless: z.boolean().optional().describe("The first row is a record. Columns go by number."),
  model: z.string().trim().min(1).max(200).optional().describe("Where the file names none."),
});
export type ReadingOptions = z.infer<typeof ReadingOptions>;

/** The option that would settle a refusal, with the values that it could take. */
export const Remedy = z.object({
  option: z.enum(["encoding", "map", "sheet", "delimiter", "headerless"]),
  candidates: z.array(z.string()),
});
export type Remedy = z.infer<typeof Remedy>;

/** A table's start, from which a person can say which column is which. */
export const TableOutline = z.object({
  columns: z.array(z.object({ name: z.string(), samples: z.array(z.string()) })),
  map: ColumnMap.describe("As it is read now, as far as that is settled."),
  sheets: z.array(z.string()).optional().describe("A workbook's. Empty for CSV, else absent."),
});
export type TableOutline = z.infer<typeof TableOutline>;
