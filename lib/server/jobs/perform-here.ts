import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { putJob, type RepeatableJob, UNDER_WAY } from "./model-job.ts";
import { performJob } from "./perform-job.ts";
import { lockJob, type WorkHooks } from "./stored-job.ts";

/** For a command, which does the work in its own process. */
export async function performHere(
  store: Store,
  job: RepeatableJob,
  hooks: WorkHooks,
): Promise<Job> {
  const lock = lockJob(store, job.id);
  if (!lock) throw new TomscopeError("conflict", UNDER_WAY);
  try {
    return await performJob(store, await store.write((tx) => putJob(tx, job, false)), hooks);
  } finally {
    lock.release();
  }
}
