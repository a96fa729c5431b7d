// What the jobs that put a chosen model to work have in common.

import { existsSync } from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import type { Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { isActive, type Job, type JobKind } from "#lib/schema/job.ts";
import { type Endpoint, ModelChoice } from "#lib/schema/model.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { RunRequest } from "#lib/schema/run.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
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

type WantedModel = ChosenModel<ModelChoice & { concurrency?: number }> & {
  revision?: string | null;
};

async function openHereOrOnWorkers(
  store: Store,
  wanted: WantedModel,
  hooks: WorkHooks,
): Promise<Model> {
  const { request, endpoint, revision = null } = wanted;
  const url = process.env.REDIS_URL;
  if (!url)
    return openModel(request, { endpoint, revision, cacheDirectory: cacheDirectory(), ...hooks });
  const { openQueuedModel } = await import("#lib/server/workers/queued-model.ts");
  const concurrency = RunRequest.shape.concurrency.parse(request.concurrency);
  const model = { request: ModelChoice.parse(request), endpoint, revision, concurrency };
  return openQueuedModel(store, url, model, hooks);
}

/** With `REDIS_URL` set, the model runs on the workers. */
export async function withModel(
  store: Store,
  wanted: WantedModel,
  hooks: WorkHooks,
  work: (model: Model) => Promise<void>,
): Promise<void> {
  hooks.onProgress({ activity: "Loading the model", done: 0, total: null, unit: "bytes" });
  const model = await openHereOrOnWorkers(store, wanted, hooks);
  try {
    await work(model);
  } finally {
    await model.close();
  }
}

/** Works on as many things at once as the model has rows. The first failure stops the others. */
export async function workThrough<Thing>(
  things: Thing[],
  { width = 1 }: Model,
  hooks: WorkHooks,
  [activity, unit]: [string, Progress["unit"]],
  work: (thing: Thing, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([hooks.signal, failed.signal]);
  const total = things.length;
  let done = 0;
  hooks.onProgress({ activity, done, total, unit });
  const limit = pLimit(width);
  async function workOn(thing: Thing): Promise<void> {
    if (signal.aborted) return;
    await work(thing, signal).catch((error: unknown) => failed.abort(error));
    done += 1;
    if (!signal.aborted) hooks.onProgress({ activity, done, total, unit });
  }
  await Promise.all(things.map((thing) => limit(workOn, thing)));
  signal.throwIfAborted();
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
