import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { findJob, toJob } from "./stored-job.ts";

export async function getJob(store: Store, id: string): Promise<Job> {
  return toJob(await findJob(store.read, id));
}

/** A running job stops at its next token or batch, so the reply may still say `running`. */
export function stopJob(store: Store, id: string): Promise<Job> {
  return store.write(async (tx) => {
    await tx.job.updateMany({ where: { id, status: "queued" }, data: { status: "stopped" } });
    await tx.job.updateMany({ where: { id, status: "running" }, data: { stopRequested: true } });
    return toJob(await findJob(tx, id));
  });
}

export function resumeJob(store: Store, id: string): Promise<Job> {
  return store.write(async (tx) => {
    if ((await findJob(tx, id)).kind === "import") {
      throw new TomscopeError("conflict", "A stopped import keeps nothing. Import the file again.");
    }
    if ((await tx.training.count({ where: { id, isElsewhere: true } })) > 0) {
      const message = "Another machine trains this one. Run its command there again.";
      throw new TomscopeError("conflict", message);
    }
    await tx.job.updateMany({
      where: { id, status: { in: ["stopped", "failed"] } },
      data: { status: "queued", supervised: true, stopRequested: false, errorJson: null },
    });
    return toJob(await findJob(tx, id));
  });
}
