import { setTimeout as sleep } from "node:timers/promises";
import { toFailure } from "#lib/schema/errors.ts";
import type { ImportResult, Job, JobKind } from "#lib/schema/job.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { storeGenerated } from "#lib/server/datasets/generation.ts";
import { executeMatch } from "#lib/server/decrypto/execute-match.ts";
import { executeProposals } from "#lib/server/events/propose-events.ts";
import { importUpload } from "#lib/server/imports/upload.ts";
import { previewUpload } from "#lib/server/imports/waiting-work.ts";
import { executeJudge } from "#lib/server/judge/execute-judge.ts";
import { sweepDeleted } from "#lib/server/manage/sweep.ts";
import { executeTraceProbes } from "#lib/server/probes/execute-trace-probes.ts";
import { performTwinsJob } from "#lib/server/probes/story-probe.ts";
import { performFetchJob } from "#lib/server/published/fetch-published.ts";
import { executeRun } from "#lib/server/runs/execute-run.ts";
import { performShareJob } from "#lib/server/share/stored-share.ts";
import type { Prisma, Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { sealBlocks } from "#lib/server/traces/index/blocks.ts";
import { executeTraining } from "#lib/server/training/execute-training.ts";
import { executeTransfer } from "#lib/server/transfer/execute-transfer.ts";
import { findJob, toJob, type WorkHooks } from "./stored-job.ts";

type Work = (store: Store, job: StoredJob, hooks: WorkHooks) => Promise<ImportResult | undefined>;

const WORK: Record<JobKind, Work> = {
  import: importUpload,
  preview: previewUpload,
  generate: storeGenerated,
  fetch: performFetchJob,
  run: executeRun,
  twins: performTwinsJob,
  transfer: executeTransfer,
  "trace-probes": executeTraceProbes,
  train: executeTraining,
  share: performShareJob,
  events: executeProposals,
  judge: executeJudge,
  decrypto: executeMatch,
  delete: (store, _job, hooks) => sweepDeleted(store, hooks),
  recheck: (store, _job, hooks) => recheckOutdated(store, hooks),
};

const REPORT_INTERVAL_MS = 250;

function updateJob(store: Store, id: string, data: Prisma.JobUpdateInput): Promise<StoredJob> {
  return store.write((tx) => tx.job.update({ where: { id }, data }));
}

/**
 * Does a job's work in this process and records how it ended. The caller holds the job's lock.
 * Progress and a request to stop pass through the store, so any process can follow or stop it.
 */
export async function performJob(
  store: Store,
  job: StoredJob,
  caller?: Partial<WorkHooks>,
): Promise<Job> {
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(caller?.signal ? [caller.signal] : [])]);
  let progress: Progress | null = null;
  let isWorking = true;

  function onProgress(latest: Progress): void {
    progress = latest;
    caller?.onProgress?.(latest);
  }

  async function keepInTouch(): Promise<void> {
    while (isWorking) {
      await sleep(REPORT_INTERVAL_MS);
      const stored = await findJob(store.read, job.id);
      if (stored.stopRequested) stop.abort();
      const progressJson = JSON.stringify(progress);
      if (progress && progressJson !== stored.progressJson) {
        await updateJob(store, job.id, { progressJson });
      }
    }
  }

  async function work(): Promise<Prisma.JobUpdateInput> {
    try {
      const result = await WORK[job.kind as JobKind](store, job, { signal, onProgress });
      await sealBlocks(store);
      return { status: "done", resultJson: JSON.stringify(result ?? null) };
    } catch (error) {
      if (signal.aborted) return { status: "stopped" };
      return { status: "failed", errorJson: JSON.stringify(toFailure(error)) };
    } finally {
      isWorking = false;
    }
  }

  const [ending] = await Promise.all([work(), keepInTouch()]);
  return toJob(await updateJob(store, job.id, { ...ending, stopRequested: false }));
}
