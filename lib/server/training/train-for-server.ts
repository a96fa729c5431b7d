// The trainer's side of a training whose store is on another machine.
import { setTimeout as sleep } from "node:timers/promises";
import type { TrainingCalls } from "#lib/client/calls/training.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { Machine, Training } from "#lib/schema/training/training.ts";
import type { Report } from "#lib/schema/training/training-work.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { patiently } from "./patiently.ts";
import { runTrainer, type TrainingHost } from "./run-trainer.ts";

const REPORT_INTERVAL_MS = 3000;

export async function trainForServer(
  server: TrainingCalls,
  work: { id: string; machine: Machine },
  hooks: WorkHooks,
): Promise<Training> {
  const stopping = new AbortController();
  const signal = AbortSignal.any([hooks.signal, stopping.signal]);
  const ended = new AbortController();
  let attempt: number | null = null;
  let progress: Progress | undefined;

  async function report(news: Omit<Report, "attempt"> = {}): Promise<void> {
    if (attempt === null) return;
    const { stop } = await server.reportTraining(work.id, { attempt, progress, ...news });
    if (stop) stopping.abort();
  }

  async function keepInTouch(): Promise<void> {
    while (await sleep(REPORT_INTERVAL_MS, true, { signal: ended.signal }).catch(() => false)) {
      // The next event finds out whether the fault lasts.
      await report().catch(() => {});
    }
  }

  const host: TrainingHost = {
    async begin(checkpoint) {
      const claimed = await server.claimTraining(work.id, checkpoint);
      attempt = claimed.attempt;
      return claimed;
    },
    score: (request) => patiently(() => server.score(request)),
    store: (_attempt, event) => patiently(() => report({ event })),
  };

  function onProgress(latest: Progress): void {
    progress = latest;
    hooks.onProgress(latest);
  }

  try {
    const training = runTrainer(host, work, { signal, onProgress }).finally(() => ended.abort());
    await Promise.all([training, keepInTouch()]);
  } catch (error) {
    const failure = { status: "failed", error: toFailure(error) } as const;
    await report({ ending: signal.aborted ? { status: "stopped" } : failure }).catch(() => {});
    if (!signal.aborted) throw error;
    return server.getTraining(work.id);
  }
  await patiently(() => report({ ending: { status: "done" } }));
  return server.getTraining(work.id);
}
