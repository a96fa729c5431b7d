import { z } from "zod";
import { Failure, fromFailure, TomscopeError } from "./errors.ts";
import { Named } from "./named.ts";
import { Progress } from "./progress.ts";
import { MappedField, ReadingOptions } from "./reading.ts";

export const JobKind = z.enum([
  "import",
  "preview",
  "run",
  "recheck",
  "generate",
  "fetch",
  "twins",
  "transfer",
  "trace-probes",
  "delete",
  "train",
  "share",
  "events",
  "judge",
  "decrypto",
]);
export type JobKind = z.infer<typeof JobKind>;

/** `stopped` is cancelled or killed. A stopped or failed run can be resumed. */
export const JobStatus = z.enum(["queued", "running", "done", "failed", "stopped"]);
export type JobStatus = z.infer<typeof JobStatus>;

const MAPPING = new RegExp(`^(?:${MappedField.options.join("|")})=`);

export const UploadRequest = ReadingOptions.extend({
  name: z.string().min(1).max(255).describe("The file's name, for messages and run names."),
  headerless: z.stringbool().optional().describe("The first row is a record."),
  map: z
    .array(
      z
        .string()
        .regex(
          MAPPING,
          `Write FIELD=COLUMN, where FIELD is one of ${MappedField.options.join(", ")}.`,
        ),
    )
    .optional()
    .describe("`FIELD=COLUMN`, such as `story=text`. May be repeated."),
});
export type UploadRequest = z.infer<typeof UploadRequest>;

export const ImportResult = z.object({
  file: z.string(),
  format: z.string(),
  alreadyStored: z.boolean().describe("The file had been imported before, so nothing was added."),
  runs: z.array(Named.extend({ traces: z.number().int() })),
  datasets: z.array(Named.extend({ items: z.number().int() })),
  labels: z.number().int(),
  notices: z.array(z.string()),
});
export type ImportResult = z.infer<typeof ImportResult>;

export const Job = z
  .object({
    id: z.string(),
    kind: JobKind,
    title: z.string(),
    status: JobStatus,
    progress: Progress.nullable(),
    error: Failure.nullable(),
    runId: z.string().nullable(),
    imported: ImportResult.nullable(),
  })
  .meta({ id: "Job" });
export type Job = z.infer<typeof Job>;

export function isActive(job: Pick<Job, "status">): boolean {
  return job.status === "queued" || job.status === "running";
}

export function throwUnlessDone({ error, status }: Job): void {
  if (error) throw fromFailure(error);
  if (status !== "done") {
    throw new TomscopeError("cancelled", "Stopped. The same command takes it up where it was.");
  }
}
