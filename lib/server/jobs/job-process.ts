// The entry of the child process that performs one of the server's jobs.
import { isTomscopeError } from "#lib/schema/errors.ts";
import { giveWay } from "#lib/server/give-way.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import { openStore } from "#lib/server/store/store.ts";
import { performJob } from "./perform-job.ts";
import { findJob, lockJob } from "./stored-job.ts";

// A job does not outlive its server: the next server takes it up where it was.
process.on("disconnect", () => process.exit());
// Such as a disk too full to record the failure. The server starts the job again once it can.
process.on("uncaughtException", (error) => {
  console.error(isTomscopeError(error) ? error.message : error);
  process.exit(1);
});

keepHeapSmall();
giveWay();
const id = process.argv[2] ?? "";
const store = openStore();
const lock = lockJob(store, id);
if (lock) {
  const claimed = await store.write((tx) =>
    tx.job.updateMany({ where: { id, status: "queued" }, data: { status: "running" } }),
  );
  if (claimed.count > 0) await performJob(store, await findJob(store.read, id));
  lock.release();
}
process.exit();
