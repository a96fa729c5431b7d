import type { FileGroup } from "#lib/schema/companions.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { type ImportResult, isActive } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { Workbench } from "./source.ts";

const POLL_MS = 200;
const WAITING: Progress = { activity: "Waiting to start", done: 0, total: null, unit: "bytes" };

/** Uploads a file and follows its job to the end. A job that ends before a cancel lands counts. */
export async function importToEnd(
  workbench: Workbench,
  { file, companions }: FileGroup<File>,
  signal: AbortSignal,
  onProgress: (progress: Progress | null) => void,
): Promise<ImportResult> {
  let job = await workbench.importFile(file, companions, signal);
  while (isActive(job)) {
    onProgress(job.progress ?? WAITING);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    job = await (signal.aborted ? workbench.stopJob(job.id) : workbench.getJob(job.id));
  }
  if (job.imported) return job.imported;
  if (job.error) throw new TomscopeError(job.error.code, job.error.message);
  throw new TomscopeError("cancelled", "The import was stopped.");
}
