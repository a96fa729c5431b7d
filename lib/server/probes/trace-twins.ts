import type { TraceTwins } from "#lib/schema/probes/story-probe.ts";
import type { Run } from "#lib/schema/run.ts";
import { conventionOf } from "#lib/server/datasets/stored-dataset.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { prepareItem } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findTrace, readTraces, type StoredTrace, toRow } from "#lib/server/traces/stored-trace.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { familyRows } from "./twin-rows.ts";

/** A probe of the trace's run, or the same model's answers to the twins file, made elsewhere. */
async function latestRunOn(db: Db, trace: StoredTrace, key: string): Promise<Run | null> {
  const holders = await db.datasetRow.findMany({
    where: { item: { key } },
    select: { datasetId: true },
  });
  const runs = await listRuns(db);
  const latest = runs.findLast(({ dataset, settings, origin, model, strategy }) => {
    if (!holders.some(({ datasetId }) => datasetId === dataset.id)) return false;
    if (settings?.probeOf) return settings.probeOf.run === trace.runId;
    const isSameModel = model !== null && model === trace.run.model;
    return origin === "imported" && isSameModel && strategy === trace.run.strategy;
  });
  return latest ?? null;
}

/** A trace's twins, each with its latest answer if it has one. */
export async function getTraceTwins(db: Db, traceId: string): Promise<TraceTwins> {
  const trace = await findTrace(db, traceId);
  const convention = conventionOf(trace.run.dataset);
  const family = familyRows(trace).map((row) => ({ row, key: prepareItem(row).item.key }));
  const last = family.at(-1);
  const run = last ? await latestRunOn(db, trace, last.key) : null;
  const keys = family.map(({ key }) => key);
  const answers = run ? await readTraces(db, { runId: run.id, item: { key: { in: keys } } }) : [];

  const twins = family.map(({ row, key }) => {
    const answer = answers.find(({ item }) => item.key === key);
    const calls = answer ? toRow(answer).calls : [];
    return { ...checkRow({ ...row, calls }, convention), id: answer?.id ?? null };
  });
  return { twins, run };
}
