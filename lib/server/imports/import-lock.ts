import { setTimeout as sleep } from "node:timers/promises";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { type Lock, tryLock } from "#lib/server/store/file-lock.ts";
import type { Store } from "#lib/server/store/store.ts";

const LOCK_POLL_MS = 200;

/** One import at a time, so that whatever is staged is its own, a killed one's, or deleted. */
export async function waitForTurn(store: Store, { signal, onProgress }: WorkHooks): Promise<Lock> {
  while (true) {
    const lock = tryLock(store, "import");
    if (lock) return lock;
    const activity = "Waiting for another import or a deletion";
    onProgress({ activity, done: 0, total: null, unit: "bytes" });
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}
