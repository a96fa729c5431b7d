import { RunTally } from "#lib/query/run-tally.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { deriveColumns } from "#lib/server/traces/store-traces.ts";
import { toRow, traceBatches } from "#lib/server/traces/stored-trace.ts";
import { CHECKER_VERSION } from "#lib/trace/check-row.ts";
import { tallyColumns } from "./stored-run.ts";

const OUTDATED = { staged: false, checkerVersion: { not: CHECKER_VERSION } };

/** No checker has this version, so a run that is given it will be checked again. */
export const NEEDS_RECHECK = { checkerVersion: 0 };

/** Derives a run's stored columns anew from its raw text, and adds them up. No label moves. */
export async function recheckTraces(
  store: Store,
  runId: string,
  afterBatch: (traces: number) => void,
): Promise<RunTally> {
  const tally = new RunTally();
  for await (const batch of traceBatches(store.read, runId)) {
    const updates = batch.map((trace) => {
      const row = toRow(trace);
      const data = deriveColumns(row);
      tally.add({ storyKey: trace.item.story.key, ...data, metadata: row.metadata });
      return { where: { seq: trace.seq }, data };
    });
    await store.write(async (tx) => {
      for (const update of updates) await tx.trace.updateMany(update);
    });
    afterBatch(batch.length);
  }
  return tally;
}

/** Brings every run that another version of the checker read up to this one. */
export async function recheckRuns(store: Store, hooks: WorkHooks): Promise<undefined> {
  const total = await store.read.trace.count({ where: { run: OUTDATED } });
  let done = 0;
  for (const { id, itemColumnsJson } of await store.read.run.findMany({ where: OUTDATED })) {
    const tally = await recheckTraces(store, id, (traces) => {
      hooks.signal.throwIfAborted();
      done += traces;
      hooks.onProgress({ activity: "Checking stored traces again", done, total, unit: "traces" });
    });
    const data = tallyColumns(tally, new Set(JSON.parse(itemColumnsJson)));
    // If a resumed run got there first, its figures are the newer ones.
    await store.write((tx) => tx.run.updateMany({ where: { id, ...OUTDATED }, data }));
  }
}

export async function queueRecheckIfOutdated(store: Store): Promise<void> {
  if ((await store.read.run.count({ where: OUTDATED })) === 0) return;
  const data = {
    id: randomId(),
    kind: "recheck",
    title: "Check stored traces again",
    status: "queued",
    supervised: true,
    requestJson: "{}",
  };
  await store.write((tx) => tx.job.create({ data }));
}
