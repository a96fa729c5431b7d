import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job, JobKind, JobStatus } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import { type Lock, tryLock } from "#lib/server/store/file-lock.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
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

/** Leaves a job for the server to start. */
export async function queueJob(
  tx: Db,
  job: { id?: string; kind: JobKind; title: string; request?: unknown },
): Promise<Job> {
  const { id = randomId(), kind, title, request = {} } = job;
  const about = { id, kind, title: plainText(title), requestJson: JSON.stringify(request) };
  return toJob(await tx.job.create({ data: { ...about, status: "queued", supervised: true } }));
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

/** A job's process ends so when it cannot even record its failure, as on a full disk. */
export const EXIT_STORE_UNAVAILABLE = 75;

const LONGEST_SILENCE_MS = 60_000;

/** Another machine can hold no lock here, so it reports every few seconds instead. */
export function hasGoneSilent({ heardAt }: StoredJob): boolean {
  return heardAt !== null && Date.now() - heardAt.getTime() > LONGEST_SILENCE_MS;
}
