import { TomscopeError } from "#lib/schema/errors.ts";
import type { Training } from "#lib/schema/training/training.ts";
import { performJob } from "#lib/server/jobs/perform-job.ts";
import { lockJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Store } from "#lib/server/store/store.ts";
import type { TrainingPlan } from "./plan-training.ts";
import { openTraining } from "./start-training.ts";
import { getTraining } from "./stored-training.ts";

/** Trains in this process. The same plan again resumes it, or finds it finished. */
export async function trainHere(
  store: Store,
  plan: TrainingPlan,
  hooks: WorkHooks,
): Promise<Training> {
  const lock = lockJob(store, plan.id);
  if (!lock) throw new TomscopeError("conflict", `Another process is training "${plan.name}".`);
  try {
    const state = { status: "running", supervised: false };
    const job = await store.write((tx) => openTraining(tx, plan, state));
    if (job) await performJob(store, job, hooks);
  } finally {
    lock.release();
  }
  return getTraining(store.read, plan.id);
}
