import { modelSize } from "#lib/query/figures/model-size.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Run, RunOrigin } from "#lib/schema/run.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import type { Db } from "#lib/server/store/store.ts";
import { CHECKER_VERSION } from "#lib/trace/check-row.ts";
import { LABELS } from "../traces/selections.ts";

async function countLabelled(db: Db): Promise<Map<string, number>> {
  const counts = await db.$queryRaw<{ runId: string; count: bigint }[]>`
    SELECT t.runId, count(DISTINCT t.seq) AS count
    FROM ${LABELS} l CROSS JOIN Trace t ON t.seq = l.traceSeq GROUP BY t.runId`;
  return new Map(counts.map(({ runId, count }) => [runId, Number(count)]));
}

/** Oldest first, archived ones too. With ids, only those runs, and an unknown id is an error. */
export async function listRuns(db: Db, ids: string[] = []): Promise<Run[]> {
  const runs = await db.run.findMany({
    where: { staged: false, id: ids.length > 0 ? { in: ids } : undefined },
    include: { dataset: { select: { id: true, name: true } }, job: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const missing = ids.find((id) => !runs.some((run) => run.id === id));
  if (missing !== undefined) {
    const named = await db.run.findFirst({ where: { name: missing, staged: false } });
    const hint = named ? ` Give its id, ${named.id}, in place of its name.` : "";
    throw new TomscopeError("not-found", `There is no run "${missing}" in this store.${hint}`);
  }
  const labelled = await countLabelled(db);
  return runs.map((run) => ({
    id: run.id,
    name: run.name,
    model: run.model,
    strategy: run.strategy,
    size: modelSize(run),
    origin: run.origin as RunOrigin,
    file: run.file,
    dataset: run.dataset,
    settings: JSON.parse(run.settingsJson ?? "null"),
    summary: {
      ...JSON.parse(run.summaryJson),
      ...(run.checkerVersion !== CHECKER_VERSION && { checks: null }),
    },
    labelled: labelled.get(run.id) ?? 0,
    job: run.job && run.job.status !== "done" ? toJob(run.job) : null,
    archived: run.archivedAt !== null,
    createdAt: run.createdAt.toISOString(),
  }));
}

export async function getRun(db: Db, id: string): Promise<Run> {
  const [run] = await listRuns(db, [id]);
  return run as Run;
}

/** A job's error may name local folders and variables, which are the owner's business. */
export function shownTo<Work extends Pick<Run, "job">>(viewer: Viewer, work: Work): Work {
  if (viewer.isOwner || !work.job?.error) return work;
  const error = { ...work.job.error, message: "The server's owner can see why it failed." };
  return { ...work, job: { ...work.job, error } };
}
