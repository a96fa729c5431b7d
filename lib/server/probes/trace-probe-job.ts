import type { z } from "zod";
import type { Job } from "#lib/schema/job.ts";
import type { RunProbeRequest, TraceProbeRequest } from "#lib/schema/probes/trace-probes.ts";
import { queueJob, type RepeatableJob } from "#lib/server/jobs/model-job.ts";
import { performHere } from "#lib/server/jobs/perform-here.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import type { Store } from "#lib/server/store/store.ts";
import { findTrace } from "#lib/server/traces/stored-trace.ts";
import { chooseTraces, probeJobId, type TraceProbePlan } from "./execute-trace-probes.ts";
import { planModel } from "./run-model.ts";

function jobOf(plan: TraceProbePlan): RepeatableJob {
  const { target } = plan;
  const id = "trace" in target ? probeJobId("trace", target.trace) : probeJobId("run", target.run);
  return { id, kind: "trace-probes", title: "Probe reasoning", plan };
}

function queue(store: Store, plan: TraceProbePlan): Promise<Job> {
  return store.write((tx) => queueJob(tx, jobOf(plan)));
}

export async function queueTraceProbes(
  store: Store,
  id: string,
  { steps, standIn }: z.output<typeof TraceProbeRequest>,
): Promise<Job> {
  const target = { trace: id };
  // Refuses a trace that has nothing to probe now, rather than in its job.
  await chooseTraces(store.read, target);
  const { runId } = await findTrace(store.read, id);
  return queue(store, { ...(await planModel(store.read, runId, standIn)), target, steps });
}

export async function queueRunTraceProbes(
  store: Store,
  id: string,
  { limit, steps, standIn }: z.output<typeof RunProbeRequest>,
): Promise<Job> {
  const run = await getRun(store.read, id);
  const model = await planModel(store.read, run.id, standIn);
  return queue(store, { ...model, target: { run: run.id, limit }, steps });
}

export function probeReasoningHere(
  store: Store,
  plan: TraceProbePlan,
  hooks: WorkHooks,
): Promise<Job> {
  return performHere(store, jobOf(plan), hooks);
}
