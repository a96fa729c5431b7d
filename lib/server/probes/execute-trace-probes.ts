import type { Model } from "#lib/models/model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { withModel, workThrough } from "#lib/server/jobs/model-job.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import {
  findTrace,
  type StoredTrace,
  toRecord,
  traceBatches,
} from "#lib/server/traces/stored-trace.ts";
import { probeReasoning, subjectOf } from "#lib/strategies/trace-probes/probe-reasoning.ts";
import { type Reasoning, readReasoning } from "#lib/strategies/trace-probes/reasoning.ts";
import type { ModelPlan } from "./run-model.ts";
import { findLog, saveLog } from "./stored-probe-log.ts";

export type ProbeTarget = { trace: string } | { run: string; limit: number };

/** A job holds this. It may name a local folder, so it is never exported. */
export interface TraceProbePlan extends ModelPlan {
  target: ProbeTarget;
  steps: number;
}

interface Probeable {
  seq: number;
  reasoning: Reasoning;
}

/** A trace or a run has one such job, which is queued again for more. */
export function probeJobId(of: "trace" | "run", id: string): string {
  return contentId("trace-probes", of, id);
}

export function reasoningOf(trace: StoredTrace): ReturnType<typeof readReasoning> {
  const record = toRecord(trace);
  return readReasoning(record, record.dataset.convention);
}

export async function chooseTraces(db: Db, target: ProbeTarget): Promise<Probeable[]> {
  if ("trace" in target) {
    const trace = await findTrace(db, target.trace);
    const reasoning = reasoningOf(trace);
    if ("obstacle" in reasoning) throw new TomscopeError("invalid-request", reasoning.obstacle);
    return [{ seq: trace.seq, reasoning }];
  }
  const chosen: Probeable[] = [];
  for await (const batch of traceBatches(db, target.run)) {
    for (const trace of batch) {
      const reasoning = reasoningOf(trace);
      if (!("obstacle" in reasoning)) chosen.push({ seq: trace.seq, reasoning });
      if (chosen.length === target.limit) return chosen;
    }
  }
  return chosen;
}

export const NOTHING_TO_PROBE = "No trace of this run has both reasoning and an answer.";

function refuseOtherWeights({ facts }: ModelPlan, { facts: now }: Model): void {
  if (!facts || now.backend !== "onnx" || now.revision === facts.revision) return;
  throw new TomscopeError(
    "conflict",
    `${facts.model} has changed since this run was made. Name it as a stand-in to go on.`,
  );
}

/** Makes whatever trials are missing. Each is on disk before the next is asked. */
export async function executeTraceProbes(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const plan: TraceProbePlan = JSON.parse(job.requestJson);
  const { isStandIn, steps } = plan;
  const traces = await chooseTraces(store.read, plan.target);
  if (traces.length === 0) throw new TomscopeError("invalid-request", NOTHING_TO_PROBE);

  const chosen = { request: plan.model, endpoint: plan.endpoint, revision: plan.facts?.revision };
  await withModel(store, chosen, hooks, async (model) => {
    refuseOtherWeights(plan, model);
    const probing = { model, isStandIn, sampling: plan.model, steps };
    await workThrough(traces, model, hooks, ["Probing", "traces"], async (trace, signal) => {
      const { seq, reasoning } = trace;
      const stored = (await findLog(store.read, seq, subjectOf(model, isStandIn)))?.trials ?? [];
      for await (const log of probeReasoning(reasoning, { ...probing, stored, signal })) {
        await store.write((tx) => saveLog(tx, seq, log));
      }
    });
  });
}
