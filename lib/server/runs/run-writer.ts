import type { Row } from "#lib/schema/row.ts";
import { NEEDS_RECHECK, queueRecheck, recheckTraces } from "#lib/server/checking/recheck.ts";
import { conventionOf, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { haveEventsChanged } from "#lib/server/events/stored-events.ts";
import type { Prisma, Run as StoredRun } from "#lib/server/store/generated/client.ts";
import { traceId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { prepareTrace, storeTraces } from "#lib/server/traces/store-traces.ts";
import { REFUSAL_COLUMN } from "./run-answers.ts";
import { tallyColumns } from "./stored-run.ts";

/** A summary goes over every trace so far, so one for each trace would take quadratic time. */
const GROWTH_BETWEEN_SUMMARIES = 1.02;

/** Adds traces to a run in order, and keeps its summary in step. */
export interface RunWriter {
  /** How many traces the run had when this was opened. */
  readonly stored: number;
  /** `columns` are changed, and `alongside` is done, in the same write. */
  add(
    position: number,
    row: Row,
    columns: Prisma.RunUpdateInput,
    alongside?: (tx: Db) => Promise<void>,
  ): Promise<void>;
  close(): Promise<void>;
}

export async function openRunWriter(
  store: Store,
  run: StoredRun,
  signal: AbortSignal,
): Promise<RunWriter> {
  const openedAt = new Date();
  const tally = await recheckTraces(store, run.id, () => signal.throwIfAborted());
  const convention = conventionOf(await findDataset(store.read, run.datasetId));
  const itemColumns = new Set<string>(JSON.parse(run.itemColumnsJson));
  const stored = await store.read.trace.count({ where: { runId: run.id } });
  let summarised = stored;
  // A trace is in the tally before it is on disk, and stays there if the write fails.
  let isTallyStored = true;

  return {
    stored,
    async add(position, row, columns, alongside) {
      const trace = prepareTrace(traceId(run.id, position), run.id, row, convention);
      const done = position + 1;
      tally.add(trace.item.story.key, trace.record);
      isTallyStored = false;
      for (const column of Object.keys(row.metadata)) {
        if (column !== REFUSAL_COLUMN) itemColumns.add(column);
      }
      const isSummaryDue = done >= summarised * GROWTH_BETWEEN_SUMMARIES;
      const data = { ...(isSummaryDue && tallyColumns(tally, itemColumns)), ...columns };
      await store.write(async (tx) => {
        await storeTraces(tx, [trace]);
        await tx.run.update({ where: { id: run.id }, data });
        await alongside?.(tx);
      });
      isTallyStored = true;
      if (isSummaryDue) summarised = done;
    },
    async close() {
      if (!isTallyStored) return;
      const data = tallyColumns(tally, itemColumns);
      await store.write(async (tx) => {
        // Rows that were read ahead, and the tally, may rest on events that have been replaced.
        const isStale = await haveEventsChanged(tx, openedAt);
        await tx.run.update({
          where: { id: run.id },
          data: { ...data, ...(isStale && NEEDS_RECHECK) },
        });
        if (isStale) await queueRecheck(tx);
      });
    },
  };
}
