// The entry of the child process that performs one of the server's jobs.
import { toFailure } from "#lib/schema/errors.ts";
import { giveWay } from "#lib/server/give-way.ts";
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import { openStore } from "#lib/server/store/store.ts";
import { performJob } from "./perform-job.ts";
import { EXIT_STORE_UNAVAILABLE, findJob, lockJob } from "./stored-job.ts";

// A job does not outlive its server: the next server takes it up where it was.
process.on("disconnect", () => process.exit());
process.on("uncaughtException", (error) => {
  const { code, message } = toFailure(error);
  console.error(code === "internal" ? error : message);
  process.exit(code === "store-unavailable" ? EXIT_STORE_UNAVAILABLE : 1);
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
