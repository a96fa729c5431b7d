import type { Job } from "#lib/schema/job.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { createMatch, type MatchPlan, matchJob } from "./start-match.ts";

/** Plays a match in this process. The same plan again resumes it if it did not finish. */
export async function matchHere(store: Store, plan: MatchPlan, hooks: WorkHooks): Promise<Job> {
  const unfinished = await store.read.job.findFirst({
    where: { kind: "decrypto", status: { not: "done" }, requestJson: JSON.stringify(plan) },
  });
  const job = unfinished
    ? matchJob(unfinished.id, plan)
    : await store.write((tx) => createMatch(tx, plan));
  const ended = await performHere(store, job, hooks);
  await store.write(async (tx) => {
    await tx.run.deleteMany({ where: { id: job.id, traces: { none: {} } } });
    await tx.dataset.deleteMany({ where: { id: job.id, runs: { none: {} } } });
  });
  return ended;
}
