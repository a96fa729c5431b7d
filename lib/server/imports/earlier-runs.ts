import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import { traceId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";
import type { StagedRun } from "./staging.ts";

const MAX_RUNS_COMPARED = 5;

interface EarlierRun {
  id: string;
  name: string;
  traces: number | bigint;
}

/** The same model's runs that hold this one's first trace, or whose first trace it holds. */
function findAlike(db: Db, { run }: StagedRun): Promise<EarlierRun[]> {
  return db.$queryRaw<EarlierRun[]>`
    SELECT r.id, r.name, r.summaryJson ->> 'traces' AS traces FROM Run r
    WHERE NOT r.staged AND r.model IS ${run.model} AND (
      r.id IN (
        SELECT theirs.runId FROM Trace own CROSS JOIN Trace theirs ON theirs.itemId = own.itemId
        WHERE own.id = ${traceId(run.id, 0)} AND theirs.callsJson = own.callsJson)
      OR EXISTS (
        SELECT 1 FROM Trace theirs CROSS JOIN Trace own ON own.itemId = theirs.itemId
        WHERE theirs.seq = (SELECT min(seq) FROM Trace WHERE runId = r.id)
          AND +own.runId = ${run.id} AND own.callsJson = theirs.callsJson))
    ORDER BY r.createdAt DESC LIMIT ${MAX_RUNS_COMPARED}`;
}

/** Short outputs often agree by chance, so one run must hold all of the other. */
async function findRepeated(db: Db, staged: StagedRun): Promise<EarlierRun | undefined> {
  for (const earlier of await findAlike(db, staged)) {
    const isGrown = Number(earlier.traces) <= staged.traces;
    const [part, whole] = isGrown ? [earlier.id, staged.run.id] : [staged.run.id, earlier.id];
    const lacking = await db.$queryRaw<unknown[]>`
      SELECT 1 FROM Trace WHERE runId = ${part}
        AND (itemId, callsJson) NOT IN (SELECT itemId, callsJson FROM Trace WHERE runId = ${whole})
      LIMIT 1`;
    if (lacking.length === 0) return earlier;
  }
  return undefined;
}

/** One model's runs on different datasets rightly share a name. */
async function hasNamesake(db: Db, name: string, dataset: StoredDataset): Promise<boolean> {
  const sameDataset = { OR: [{ itemsKey: dataset.itemsKey }, { name: dataset.name }] };
  return (await db.run.count({ where: { name, staged: false, dataset: sameDataset } })) > 0;
}

async function numberedName(db: Db, name: string): Promise<string> {
  const alike = await db.run.findMany({
    where: { name: { startsWith: name } },
    select: { name: true },
  });
  const taken = new Set(alike.map((run) => run.name));
  let number = 2;
  while (taken.has(`${name} (${number})`)) number += 1;
  return `${name} (${number})`;
}

/** A name that tells a staged run from the stored ones, and what the user should know of them. */
export async function tellFromEarlier(
  db: Db,
  staged: StagedRun,
  dataset: StoredDataset,
): Promise<{ name: string; notices: string[] }> {
  const wanted = staged.run.name;
  const repeated = await findRepeated(db, staged);
  const isTaken = repeated?.name === wanted || (await hasNamesake(db, wanted, dataset));
  const name = isTaken ? await numberedName(db, wanted) : wanted;
  const notices = isTaken ? [`There is a run "${wanted}" already, so this one is "${name}".`] : [];
  if (repeated) {
    const [part, whole] =
      Number(repeated.traces) <= staged.traces ? [repeated.name, name] : [name, repeated.name];
    notices.push(
      `Every trace of "${part}" is also in "${whole}". Archive one of them, or they count twice.`,
    );
  }
  return { name, notices };
}
