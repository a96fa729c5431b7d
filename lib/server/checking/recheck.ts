import { sumBy } from "#lib/lists/sums.ts";
import { RunTally } from "#lib/query/figures/run-tally.ts";
import type { Job } from "#lib/schema/job.ts";
import { auditDataset } from "#lib/server/datasets/audit.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { queueJob } from "#lib/server/jobs/stored-job.ts";
import { tallyColumns } from "#lib/server/runs/stored-run.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { derivedOf, replaceDerived } from "#lib/server/traces/store-traces.ts";
import { toRecord, traceBatches } from "#lib/server/traces/stored-trace.ts";
import { CHECKER_VERSION } from "#lib/trace/check-row.ts";

const OUTDATED = { staged: false, checkerVersion: { not: CHECKER_VERSION } };

/** No checker has this version, so a run or dataset that is given it will be checked again. */
export const NEEDS_RECHECK = { checkerVersion: 0 };

/** Derives a run's stored columns anew from its raw text, and adds them up. No label moves. */
export async function recheckTraces(
  store: Store,
  runId: string,
  afterBatch: (traces: number) => void,
): Promise<RunTally> {
  const tally = new RunTally();
  for await (const batch of traceBatches(store.read, runId)) {
    const checked = batch.map((trace) => {
      const record = toRecord(trace);
      tally.add(trace.item.story.key, record);
      return { seq: trace.seq, derived: derivedOf(record) };
    });
    await store.write(async (tx) => {
      const isDeleted = (await tx.run.count({ where: { id: runId, staged: false } })) === 0;
      if (!isDeleted) await replaceDerived(tx, checked);
    });
    afterBatch(batch.length);
  }
  return tally;
}

/** Checks every dataset and run that is new to this checker, or whose convention has changed. */
export async function recheckOutdated(
  store: Store,
  hooks: WorkHooks,
  only?: typeof NEEDS_RECHECK,
): Promise<undefined> {
  const due = { ...OUTDATED, ...only };
  const datasets = await store.read.dataset.findMany({ where: due });
  const runs = await store.read.run.findMany({ where: due, include: { dataset: true } });
  const traces = await store.read.trace.count({
    where: { runId: { in: runs.map(({ id }) => id) } },
  });
  const total = traces + sumBy(datasets, ({ itemCount }) => itemCount);
  let done = 0;

  function afterBatch(rows: number): void {
    hooks.signal.throwIfAborted();
    done += rows;
    hooks.onProgress({ activity: "Checking", done, total, unit: "rows" });
  }

  for (const dataset of datasets) await auditDataset(store, dataset, afterBatch);
  for (const { id, itemColumnsJson, dataset } of runs) {
    const tally = await recheckTraces(store, id, afterBatch);
    const data = tallyColumns(tally, new Set(JSON.parse(itemColumnsJson)));
    // Not if a resumed run got there first, or if the convention has changed again.
    const where = { id, ...OUTDATED, dataset: { convention: dataset.convention } };
    await store.write(async (tx) => {
      // A training may have added traces meanwhile, and then its run is still due.
      const hasGrown = (await tx.trace.count({ where: { runId: id } })) !== tally.traces;
      await tx.run.updateMany({ where, data: { ...data, ...(hasGrown && NEEDS_RECHECK) } });
    });
  }
}

export function queueRecheck(tx: Db): Promise<Job> {
  return queueJob(tx, { kind: "recheck", title: "Check stored traces again" });
}

export async function queueRecheckIfOutdated(store: Store): Promise<void> {
  const { run, dataset } = store.read;
  const outdated =
    (await run.count({ where: OUTDATED })) + (await dataset.count({ where: OUTDATED }));
  if (outdated > 0) await store.write(queueRecheck);
}
