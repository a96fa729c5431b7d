import { clusterOf, familyOf } from "#lib/query/traces/facets.ts";
import type { Viewer } from "#lib/schema/access/viewer.ts";
import type { Job } from "#lib/schema/job.ts";
import type { ProbeLog, RunProbes, TraceProbes } from "#lib/schema/probes/trace-probes.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findTrace, readTracesBySeq } from "#lib/server/traces/stored-trace.ts";
import { readTrials } from "#lib/strategies/trace-probes/read-trials.ts";
import { type ProbedCase, summariseProbes } from "#lib/strategies/trace-probes/summarise.ts";
import { probeJobId, reasoningOf } from "./execute-trace-probes.ts";
import { subjectKey } from "./stored-probe-log.ts";

type Asker = Pick<Viewer, "isOwner">;

/** A job's error may name a path or an address. */
async function jobShownTo(db: Db, viewer: Asker, id: string): Promise<Job | null> {
  const stored = viewer.isOwner ? await db.job.findUnique({ where: { id } }) : null;
  return stored && toJob(stored);
}

async function latestLog(db: Db, trace: Prisma.TraceWhereInput): Promise<ProbeLog | null> {
  const stored = await db.traceProbeLog.findFirst({
    where: { trace },
    orderBy: { updatedAt: "desc" },
  });
  return stored && JSON.parse(stored.contentJson);
}

export async function getTraceProbes(db: Db, id: string, viewer: Asker): Promise<TraceProbes> {
  const reasoning = reasoningOf(await findTrace(db, id));
  if ("obstacle" in reasoning) return { ...reasoning, results: null, job: null };
  // The job first: one that is seen to have ended has stored all of its trials.
  const job = await jobShownTo(db, viewer, probeJobId("trace", id));
  const log = await latestLog(db, { id });
  return { obstacle: null, results: log && readTrials(reasoning, log), job };
}

async function probedCases(db: Db, runId: string, subject: string): Promise<ProbedCase[]> {
  const stored = await db.traceProbeLog.findMany({
    where: { subject, trace: { runId } },
    orderBy: { traceSeq: "asc" },
  });
  const logs = new Map<number, ProbeLog>(
    stored.map(({ traceSeq, contentJson }) => [traceSeq, JSON.parse(contentJson)]),
  );
  return (await readTracesBySeq(db, [...logs.keys()])).flatMap((trace) => {
    const reasoning = reasoningOf(trace);
    const log = logs.get(trace.seq);
    if (!log || "obstacle" in reasoning) return [];
    const cluster = clusterOf(trace.item.story.key, familyOf(reasoning.trace.metadata));
    return { id: trace.id, cluster, reasoning, results: readTrials(reasoning, log) };
  });
}

export async function getRunTraceProbes(db: Db, id: string, viewer: Asker): Promise<RunProbes> {
  const run = await getRun(db, id);
  const job = await jobShownTo(db, viewer, probeJobId("run", run.id));
  const subject = (await latestLog(db, { runId: run.id }))?.subject ?? null;
  const cases = subject ? await probedCases(db, run.id, subjectKey(subject)) : [];
  return { ...summariseProbes(cases), subject, job };
}
