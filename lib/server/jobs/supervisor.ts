import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, toFailure } from "#lib/schema/errors.ts";
import { forkChild } from "#lib/server/fork-child.ts";
import { removeAbandonedUploads } from "#lib/server/imports/waiting-folder.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { removeFinishedJobFiles } from "./job-files.ts";
import { EXIT_STORE_UNAVAILABLE, hasGoneSilent, lockJob } from "./stored-job.ts";

const POLL_INTERVAL_MS = 200;
const STORE_PAUSE_MS = 10_000;
const MAX_CRASHES = 3;
const CRASHED: Failure = {
  code: "internal",
  message: `Its process died ${MAX_CRASHES} times. The usual cause is a lack of memory: try a smaller model or precision.`,
};

/** Starts queued jobs in child processes, one of a kind at a time, and takes up killed ones. */
export async function superviseJobs(store: Store, signal?: AbortSignal): Promise<void> {
  /** The kind of each job that a child of ours is performing. */
  const children = new Map<string, string>();
  const crashes = new Map<string, number>();

  function start(job: StoredJob): void {
    const child = forkChild("job-process", [job.id]);
    children.set(job.id, job.kind);
    child.once("exit", async (code) => {
      // That is no crash, and it would happen again at once.
      const isBlocked = code === EXIT_STORE_UNAVAILABLE;
      if (isBlocked) await sleep(STORE_PAUSE_MS);
      noteEnd(job, code !== 0 && !isBlocked);
    });
    // A process that cannot be started never exits, and its error would end the server.
    child.once("error", (error) => {
      console.error(`A job's process could not be started: ${error.message}`);
      noteEnd(job, true);
    });
  }

  function noteEnd({ id }: StoredJob, hasCrashed: boolean): void {
    children.delete(id);
    if (hasCrashed) crashes.set(id, (crashes.get(id) ?? 0) + 1);
  }

  async function move(job: StoredJob, status: string, error?: Failure): Promise<void> {
    const data = { status, stopRequested: false, errorJson: error ? JSON.stringify(error) : null };
    await store.write((tx) =>
      tx.job.updateMany({ where: { id: job.id, status: job.status }, data }),
    );
  }

  async function recoverIfKilled(job: StoredJob): Promise<void> {
    if (job.heardAt && !hasGoneSilent(job)) return;
    const lock = lockJob(store, job.id);
    if (!lock) return;
    try {
      await move(job, job.supervised && !job.stopRequested ? "queued" : "stopped");
    } finally {
      lock.release();
    }
  }

  async function attend(job: StoredJob): Promise<void> {
    if (job.status === "running") return recoverIfKilled(job);
    if ((crashes.get(job.id) ?? 0) >= MAX_CRASHES) {
      crashes.delete(job.id);
      return move(job, "failed", CRASHED);
    }
    if (![...children.values()].includes(job.kind)) start(job);
  }

  let trouble = "";
  while (!signal?.aborted) {
    try {
      const active = await store.read.job.findMany({
        where: { status: { in: ["queued", "running"] } },
        orderBy: { createdAt: "asc" },
      });
      for (const job of active) if (!children.has(job.id)) await attend(job);
      await removeFinishedJobFiles(store);
      await removeAbandonedUploads(store);
      trouble = "";
    } catch (error) {
      // A full disk stays full for many rounds.
      const { message } = toFailure(error);
      if (message !== trouble) console.error(`Jobs could not be attended to: ${message}`);
      trouble = message;
    }
    await sleep(POLL_INTERVAL_MS);
  }
}
