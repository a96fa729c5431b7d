import path from "node:path";
import type { Endpoint, ModelFacts } from "#lib/schema/model.ts";
import type { ProbeOf, Run, RunRequest } from "#lib/schema/run.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { chooseModel } from "#lib/server/jobs/model-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { getRun } from "./list-runs.ts";
import { runColumns } from "./stored-run.ts";

/** A run's job holds this. It may name a local folder, so it is never exported. */
export interface RunPlan {
  request: RunRequest;
  endpoint: Endpoint | null;
  /** For a run on twins: what it probes, and the model that it must find again. */
  probe?: { of: ProbeOf; facts: ModelFacts | null };
}

/** Of a local folder, only the last name is stored. */
export function modelName({ request, endpoint }: RunPlan): string {
  const isFolder = endpoint === null && path.isAbsolute(request.model);
  return isFolder ? path.basename(request.model) : request.model;
}

export function runName({ request }: RunPlan, model: string): string {
  return request.name ?? `${path.basename(model)} · ${request.strategy}`;
}

export async function createRun(
  tx: Db,
  plan: RunPlan,
  job: { id: string; status: "queued" | "running"; supervised: boolean },
): Promise<StoredJob> {
  const { request } = plan;
  const { temperature, topP, maxTokens, seed, samples } = request;
  const strategy = findStrategy(request.strategy);
  const dataset = await findDataset(tx, request.dataset);
  const model = modelName(plan);

  // A run that failed before its first trace holds only its error, which has been seen by now.
  await tx.run.deleteMany({ where: { job: { status: "failed" }, traces: { none: {} } } });
  const columns = runColumns({
    id: randomId(),
    name: runName(plan, model),
    model,
    strategy: strategy.name,
    origin: "generated",
    file: null,
    datasetId: dataset.id,
    itemColumns: new Set(),
    settings: {
      sampling: { temperature, topP, maxTokens },
      seed,
      samples,
      items: Math.min(request.limit ?? dataset.itemCount, dataset.itemCount),
      promptVersion: strategy.promptVersion,
      facts: plan.probe?.facts ?? null,
      probeOf: plan.probe?.of,
    },
  });
  const run = await tx.run.create({ data: { ...columns, staged: false } });
  return tx.job.create({
    data: {
      ...job,
      kind: "run",
      title: run.name,
      requestJson: JSON.stringify(plan),
      runId: run.id,
    },
  });
}

/** Queues a run for the server to perform. */
export function startRun(store: Store, request: RunRequest): Promise<Run> {
  return store.write(async (tx) => {
    const plan = chooseModel(request, await findEndpoint(tx, request.endpoint));
    const job = await createRun(tx, plan, { id: randomId(), status: "queued", supervised: true });
    return getRun(tx, job.runId ?? "");
  });
}
