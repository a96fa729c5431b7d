import { NEEDS_RECHECK, recheckOutdated } from "#lib/server/checking/recheck.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { beginAttempt } from "./begin-attempt.ts";
import { runTrainer, type TrainingHost } from "./run-trainer.ts";
import { scoreOutputs } from "./score-outputs.ts";
import { isSummaryDue, storeEvent } from "./store-event.ts";
import type { TrainingJob } from "./stored-training.ts";

/** Takes a training's remaining steps on the machine that has the store. */
export async function executeTraining(
  store: Store,
  { id, requestJson }: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const { machine }: TrainingJob = JSON.parse(requestJson);
  const unstoppable = { signal: new AbortController().signal, onProgress() {} };
  const summariseRuns = () => recheckOutdated(store, unstoppable, NEEDS_RECHECK);
  const host: TrainingHost = {
    begin: (checkpoint) => beginAttempt(store, id, checkpoint),
    score: scoreOutputs,
    async store(attempt, event) {
      await storeEvent(store, id, attempt, event);
      if (isSummaryDue(event)) await summariseRuns();
    },
  };
  await store.write((tx) => tx.training.update({ where: { id }, data: { isElsewhere: false } }));
  await runTrainer(host, { id, machine }, hooks).finally(summariseRuns);
  await store.write((tx) => tx.training.update({ where: { id }, data: { isFinished: true } }));
}
