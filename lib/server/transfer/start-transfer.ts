import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint } from "#lib/schema/model.ts";
import type { Transfer, TransferRequest } from "#lib/schema/rules/transfer.ts";
import { armsFor, armTitle } from "#lib/schema/rules/transfer-arm.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { chooseModel } from "#lib/server/jobs/model-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { modelName, type RunPlan, runName } from "#lib/server/runs/start-run.ts";
import { runColumns } from "#lib/server/runs/stored-run.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { GIVEN_RULES_VERSION } from "#lib/strategies/prompts/given-rules.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { chosenRows, findProducer, type Producer } from "./producers.ts";
import { armsOf, getTransfer } from "./stored-transfer.ts";

/** An experiment's job holds this, and has the experiment's id. */
export interface TransferPlan extends RunPlan {
  producers: Producer[];
  items: number;
  promptVersions: number[];
}

export function promptVersionsOf(strategy: string): number[] {
  return [findStrategy(strategy).promptVersion, GIVEN_RULES_VERSION];
}

export async function planTransfer(
  db: Db,
  { rulesFrom, ...request }: TransferRequest,
  endpoint: Endpoint | null,
): Promise<TransferPlan> {
  const found = await Promise.all(rulesFrom.map((name) => findProducer(db, name)));
  const producers = [...new Map(found.map((one) => [one.source.id, one])).values()];
  const datasetId = request.dataset ?? producers.find((one) => "datasetId" in one)?.datasetId;
  if (datasetId === undefined) {
    throw new TomscopeError("invalid-request", "A rule set has no questions. Choose a dataset.");
  }
  const dataset = await findDataset(db, datasetId);
  for (const producer of producers) {
    if ((await chosenRows(db, dataset.id, [producer], 1)).length > 0) continue;
    throw new TomscopeError(
      "invalid-request",
      `"${producer.source.name}" answered no question of "${dataset.name}". Choose the dataset that it ran on, or save its rules as a set.`,
    );
  }
  return {
    ...chooseModel({ ...request, dataset: dataset.id }, endpoint),
    producers,
    items: (await chosenRows(db, dataset.id, producers, request.limit)).length,
    promptVersions: promptVersionsOf(request.strategy),
  };
}

/** An experiment that ended before its first trace holds only its error. */
export async function discardIfEmpty(tx: Db, id: string): Promise<void> {
  if ((await tx.trace.count({ where: { run: armsOf(id) } })) > 0) return;
  await tx.run.deleteMany({ where: armsOf(id) });
  await tx.job.delete({ where: { id } });
}

export async function createTransfer(
  tx: Db,
  plan: TransferPlan,
  job: { id: string; status: "queued" | "running"; supervised: boolean },
): Promise<StoredJob> {
  const failed = await tx.job.findMany({ where: { kind: "transfer", status: "failed" } });
  for (const { id } of failed) await discardIfEmpty(tx, id);

  const { request, items } = plan;
  const { temperature, topP, maxTokens, seed, samples, strategy } = request;
  const model = modelName(plan);
  const experiment = { id: job.id, name: runName(plan, model) };
  const { promptVersion } = findStrategy(strategy);
  const sampling = { temperature, topP, maxTokens };
  const settings = { sampling, seed, samples, items, promptVersion, facts: null };
  const createdAt = new Date().toISOString();

  for (const [index, arm] of armsFor(plan.producers.map(({ source }) => source)).entries()) {
    const columns = runColumns({
      // Runs made at one moment are listed by id, which keeps the arms in this order.
      id: `${job.id}_${String(index + 1).padStart(2, "0")}`,
      name: `${experiment.name} · ${armTitle(arm)}`,
      model,
      strategy,
      origin: "generated",
      file: null,
      datasetId: request.dataset,
      itemColumns: new Set(),
      settings: { ...settings, transfer: { experiment, ...arm } },
      createdAt,
    });
    await tx.run.create({ data: { ...columns, staged: false } });
  }
  const title = plainText(experiment.name);
  return tx.job.create({
    data: { ...job, kind: "transfer", title, requestJson: JSON.stringify(plan) },
  });
}

/** Queues an experiment for the server to perform. */
export async function startTransfer(store: Store, request: TransferRequest): Promise<Transfer> {
  const endpoint = await findEndpoint(store.read, request.endpoint);
  const plan = await planTransfer(store.read, request, endpoint);
  const job = { id: randomId(), status: "queued", supervised: true } as const;
  await store.write((tx) => createTransfer(tx, plan, job));
  return getTransfer(store.read, job.id);
}
