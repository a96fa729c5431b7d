import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job, JobKind, JobStatus } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { type Lock, tryLock } from "#lib/server/store/file-lock.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

/** What slow work is given, wherever it runs. */
export interface WorkHooks {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export function toJob(stored: StoredJob): Job {
  return {
    id: stored.id,
    kind: stored.kind as JobKind,
    title: stored.title,
    status: stored.status as JobStatus,
    progress: JSON.parse(stored.progressJson ?? "null"),
    error: JSON.parse(stored.errorJson ?? "null"),
    runId: stored.runId,
    imported: JSON.parse(stored.resultJson ?? "null"),
  };
}

export async function findJob(db: Db, id: string): Promise<StoredJob> {
  const job = await db.job.findUnique({ where: { id } });
  if (!job) throw new TomscopeError("not-found", `There is no job "${id}" in this store.`);
  return job;
}

/** Whoever performs a job holds this, so a running job whose lock is free has been killed. */
export function lockJob(store: Store, id: string): Lock | null {
  return tryLock(store, `job-${id}`);
}

const LONGEST_SILENCE_MS = 60_000;

/** Another machine can hold no lock here, so it reports every few seconds instead. */
export function hasGoneSilent({ heardAt }: StoredJob): boolean {
  return heardAt !== null && Date.now() - heardAt.getTime() > LONGEST_SILENCE_MS;
}
