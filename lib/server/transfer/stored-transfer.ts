import { type ArmTrace, producerResults } from "#lib/query/figures/transfer-gains.ts";
import { METADATA_PREFIX } from "#lib/query/traces/filter.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Transfer, TransferResults } from "#lib/schema/rules/transfer.ts";
import { GIVEN_COLUMN } from "#lib/schema/rules/transfer-arm.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { CLUSTER } from "../traces/cluster-sql.ts";

/** The runs of an experiment that was started in this store. */
export function armsOf(id: string): Prisma.RunWhereInput {
  return { id: { startsWith: `${id}_` } };
}

/** Oldest first. They are read from their runs, so an archive that has the runs has them too. */
export async function listTransfers(db: Db): Promise<Transfer[]> {
  const jobs = await db.job.findMany({ where: { kind: "transfer", status: { not: "done" } } });
  const transfers = new Map<string, Transfer>();
  for (const { id, model, strategy, dataset, createdAt, settings, summary } of await listRuns(db)) {
    if (!settings?.transfer) continue;
    const { experiment, ...arm } = settings.transfer;
    const job = jobs.find((unfinished) => unfinished.id === experiment.id);
    const transfer: Transfer = transfers.get(experiment.id) ?? {
      ...experiment,
      model,
      strategy,
      dataset,
      createdAt,
      items: settings.items,
      arms: [],
      job: job ? toJob(job) : null,
    };
    transfer.arms.push({ ...arm, run: id, accuracy: summary.accuracy });
    transfers.set(experiment.id, transfer);
  }
  return [...transfers.values()];
}

export async function getTransfer(db: Db, id: string): Promise<Transfer> {
  const transfer = (await listTransfers(db)).find((candidate) => candidate.id === id);
  if (transfer) return transfer;
  throw new TomscopeError("not-found", `There is no transfer experiment "${id}" in this store.`);
}

function armTraces(db: Db, runId: string): Promise<ArmTrace[]> {
  return db.$queryRaw<ArmTrace[]>`
    SELECT t.itemId AS item, t.outcome, ${CLUSTER} AS cluster,
      (SELECT f.value FROM TraceFacet f
        WHERE f.traceSeq = t.seq AND f.key = ${METADATA_PREFIX + GIVEN_COLUMN}) AS given
    FROM Trace t JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.runId = ${runId} ORDER BY t.seq`;
}

export async function getTransferResults(db: Db, id: string): Promise<TransferResults> {
  const transfer = await getTransfer(db, id);
  const arms = transfer.arms.map(async (arm) => ({ ...arm, traces: await armTraces(db, arm.run) }));
  return { ...transfer, producers: producerResults(await Promise.all(arms)) };
}
