// The files that a job reads, which last as long as it does.
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { isActive } from "#lib/schema/job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { toJob } from "./stored-job.ts";

const ABANDONED_AFTER_MS = 60 * 60 * 1000;

function rootOf(store: Store): string {
  return path.join(store.directory, "uploads");
}

export function jobFolder(store: Store, jobId: string): string {
  return path.join(rootOf(store), jobId);
}

/** Files lie under their position, so that no sender's name chooses a path. */
export function jobFile(store: Store, jobId: string, position: number): string {
  return path.join(jobFolder(store, jobId), String(position));
}

/** A folder's own time does not move while a file in it grows. */
async function lastWritten(folder: string): Promise<number> {
  const paths = [folder, ...(await readdir(folder)).map((name) => path.join(folder, name))];
  const stats = await Promise.all(paths.map((one) => stat(one)));
  return Math.max(...stats.map(({ mtimeMs }) => mtimeMs));
}

/** Removes each folder whose job has ended, however it ended, or that never got a job. */
export async function removeFinishedJobFiles(store: Store): Promise<void> {
  await mkdir(rootOf(store), { recursive: true });
  for (const id of await readdir(rootOf(store))) {
    const folder = jobFolder(store, id);
    const job = await store.read.job.findUnique({ where: { id } });
    // An upload that fails removes its own folder, perhaps at this moment.
    const isFinished = job
      ? !isActive(toJob(job))
      : Date.now() - (await lastWritten(folder).catch(Date.now)) > ABANDONED_AFTER_MS;
    if (isFinished) await rm(folder, { recursive: true, force: true });
  }
}
