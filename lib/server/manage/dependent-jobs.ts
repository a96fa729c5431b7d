import type { TraceProbePlan } from "#lib/server/probes/execute-trace-probes.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import type { RunLinks } from "./related-runs.ts";

/** The run that a job fills or probes. */
async function runOf(db: Db, job: StoredJob): Promise<string | null> {
  if (job.kind === "twins" || job.kind === "judge") return JSON.parse(job.requestJson).runId;
  if (job.kind !== "trace-probes") return job.runId;
  const { target }: TraceProbePlan = JSON.parse(job.requestJson);
  if ("run" in target) return target.run;
  const trace = await db.trace.findUnique({ where: { id: target.trace }, select: { runId: true } });
  return trace?.runId ?? null;
}

/** The jobs, in any state, that work on one of these runs. */
export async function jobsOn(db: Db, runs: RunLinks[]): Promise<StoredJob[]> {
  const ids = new Set<string | null>(runs.map(({ id }) => id));
  const experiments = new Set(
    runs.flatMap(({ arm, training }) => [arm?.experiment.id, training?.id]),
  );
  const kind = { in: ["run", "twins", "trace-probes", "transfer", "train", "judge", "decrypto"] };
  const found: StoredJob[] = [];
  for (const job of await db.job.findMany({ where: { kind } })) {
    if (experiments.has(job.id) || ids.has(await runOf(db, job))) found.push(job);
  }
  return found;
}
