import { discardStaged } from "#lib/server/imports/discard-staged.ts";
import { waitForTurn } from "#lib/server/imports/import-lock.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Store } from "#lib/server/store/store.ts";

/** Removes the rows of what has been deleted. An import under way has staged rows too, so it waits. */
export async function sweepDeleted(store: Store, hooks: WorkHooks): Promise<undefined> {
  const lock = await waitForTurn(store, hooks);
  try {
    const total = await store.read.trace.count({ where: { run: { staged: true } } });
    let done = 0;
    await discardStaged(store, (traces) => {
      hooks.signal.throwIfAborted();
      done += traces;
      hooks.onProgress({ activity: "Deleting", done, total, unit: "traces" });
    });
  } finally {
    lock.release();
  }
}
