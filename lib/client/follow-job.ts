import { fromFailure } from "#lib/schema/errors.ts";
import { isActive, type Job } from "#lib/schema/job.ts";
import { pause } from "./pause.ts";
import type { Workbench } from "./source.ts";

const POLL_MS = 300;

/** Resolves when the job is done or stopped, and rejects with its error if it fails. */
export async function followJob(
  workbench: Workbench,
  started: Job,
  onChange?: (job: Job) => void,
): Promise<Job> {
  let job = started;
  while (isActive(job)) {
    onChange?.(job);
    await pause(POLL_MS);
    job = await workbench.getJob(job.id);
  }
  if (job.error) throw fromFailure(job.error);
  return job;
}
