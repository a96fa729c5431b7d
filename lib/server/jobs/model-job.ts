// What the jobs that put a chosen model to work have in common.
import { existsSync } from "node:fs";
import path from "node:path";
import type { Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { isActive, type Job, type JobKind } from "#lib/schema/job.ts";
import type { Endpoint, ModelChoice } from "#lib/schema/model.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { toJob, type WorkHooks } from "./stored-job.ts";

export const UNDER_WAY = "This is already under way. Stop it first, or wait.";

/** A job holds this. It may name a local folder, so it is never exported. */
export interface ChosenModel<Choice extends Pick<ModelChoice, "model"> = ModelChoice> {
  request: Choice;
  endpoint: Endpoint | null;
}

/** Makes a folder's path absolute, so that the work can be resumed from anywhere. */
export function chooseModel<Choice extends Pick<ModelChoice, "model">>(
  request: Choice,
  endpoint: Endpoint | null,
): ChosenModel<Choice> {
  const isFolder = endpoint === null && existsSync(request.model);
  const model = isFolder ? path.resolve(request.model) : request.model;
  return { request: { ...request, model }, endpoint };
}

export async function withModel(
  { request, endpoint, revision }: ChosenModel & { revision?: string | null },
  hooks: WorkHooks,
  work: (model: Model) => Promise<void>,
): Promise<void> {
  hooks.onProgress({ activity: "Loading the model", done: 0, total: null, unit: "bytes" });
  const options = { endpoint, revision, cacheDirectory: cacheDirectory(), ...hooks };
  const model = await openModel(request, options);
  try {
    await work(model);
  } finally {
    await model.close();
  }
}

/** A job that is asked for again under the same id, and skips what it has stored. */
export interface RepeatableJob {
  id: string;
  kind: JobKind;
  title: string;
  plan: unknown;
  runId?: string;
}

export function putJob(
  tx: Db,
  { id, plan, ...about }: RepeatableJob,
  supervised: boolean,
): Promise<StoredJob> {
  const data = {
    ...about,
    status: supervised ? "queued" : "running",
    supervised,
    stopRequested: false,
    requestJson: JSON.stringify(plan),
    progressJson: null,
    errorJson: null,
    createdAt: new Date(),
  };
  return tx.job.upsert({ where: { id }, create: { id, ...data }, update: data });
}

export async function queueJob(tx: Db, job: RepeatableJob): Promise<Job> {
  const earlier = await tx.job.findUnique({ where: { id: job.id } });
  if (earlier && isActive(toJob(earlier))) throw new TomscopeError("conflict", UNDER_WAY);
  return toJob(await putJob(tx, job, true));
}
