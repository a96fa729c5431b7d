import { z } from "zod";

/** A file's other columns, under their own names. */
export const Metadata = z.record(z.string(), z.unknown());
export type Metadata = z.infer<typeof Metadata>;

export const Item = z.object({
  story: z.string(),
  question: z.string(),
  answer: z.string().nullable().describe("The gold answer, as the dataset gives it."),
  choices: z.array(z.string()).nullable().describe("Options without letters; the first is A."),
});
export type Item = z.infer<typeof Item>;

/** Rows with the same value in this column are linked: questions on one scenario, or its twins. */
export const LINK_COLUMN = "linked";

/** Rows with the same value here have stories that are variants of one. Intervals cluster on it. */
export const FAMILY_COLUMN = "family";

/** Rows with the same value here are scored all or nothing, once a run has `set_size` of them. */
export const SET_COLUMN = "question_set";
export const SET_SIZE_COLUMN = "set_size";

/** What a move in a game of Decrypto was asked for. */
export const TASK_COLUMN = "decrypto_task";
