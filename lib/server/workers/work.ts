// What `tomscope worker` does. It has no store: chunks come from the server, and results go there.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { WorkerCalls } from "#lib/client/calls/worker.ts";
import { type ErrorCode, toFailure } from "#lib/schema/errors.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { answerChunk, describeResult } from "./answer-chunk.ts";
import { HeldModel } from "./held-model.ts";
import { connectRedis, giveUp } from "./redis.ts";

const SETTINGS = {
  // Started on a Redis that BullMQ then refuses, a worker would spin and hear no signal.
  autorun: false,
  // The second chunk refills the batch as the first runs out.
  concurrency: 2,
  // A dead worker's chunks go to another after about these two together.
  lockDuration: 15_000,
  stalledInterval: 5000,
  maxStalledCount: 3,
};
const ASKING_AGAIN_MS = 2000;
const SHUT_OUT: ErrorCode[] = ["unauthenticated", "forbidden"];

export interface WorkerOptions extends WorkHooks {
  server: WorkerCalls;
  redisUrl: string;
  say(line: string): void;
}

const isGone = (error: unknown): boolean => toFailure(error).code === "not-found";

async function takeChunk(
  id: string,
  models: HeldModel,
  { server, say }: WorkerOptions,
): Promise<void> {
  const chunk = await server.getChunk(id);
  // Its job may be stopped meanwhile, and an endpoint's replies cost money.
  const unwanted = new AbortController();
  const asking = setInterval(() => {
    server.getChunk(id).catch((error: unknown) => isGone(error) && unwanted.abort());
  }, ASKING_AGAIN_MS);
  const result = await answerChunk(chunk, models, unwanted.signal).finally(() =>
    clearInterval(asking),
  );
  if (unwanted.signal.aborted) return;
  await server.reportChunk(id, result);
  if (chunk.requests.length > 0 || "error" in result) say(describeResult(result));
}

async function start(worker: Worker, redis: Redis, say: WorkerOptions["say"]): Promise<void> {
  let isStarted = false;
  let lastError = "";
  worker.on("error", ({ message }) => {
    if (isStarted && message !== lastError) say(`Redis: ${message}`);
    lastError = message;
  });
  worker.on("failed", (_job, { message }) => say(`A chunk failed: ${message}`));
  try {
    await worker.waitUntilReady();
  } catch (error) {
    await worker.close(true);
    throw giveUp(redis, error);
  }
  isStarted = true;
  worker.run().catch((error: unknown) => worker.emit("error", error as Error));
}

/** Takes chunks until `signal`, and then finishes those in hand. It fails once its token does. */
export async function work(options: WorkerOptions): Promise<void> {
  const { server, redisUrl, say, onProgress } = options;
  const { name } = await server.getWorkerQueue();
  const connection = await connectRedis(redisUrl, { maxRetriesPerRequest: null });
  const models = new HeldModel({ cacheDirectory: cacheDirectory(), onProgress });
  const shutOut = new AbortController();
  const signal = AbortSignal.any([options.signal, shutOut.signal]);

  /** Otherwise this worker, being always free, would keep taking chunks from those that can work. */
  async function pauseUntilServerAnswers(): Promise<void> {
    if (worker.isPaused()) return;
    await worker.pause(true);
    say("The app does not answer. Waiting for it.");
    while (!signal.aborted && !(await server.getWorkerQueue().catch(noteIfShutOut))) {
      await sleep(ASKING_AGAIN_MS);
    }
    if (!signal.aborted) await worker.resume();
  }

  function noteIfShutOut(error: unknown): void {
    if (SHUT_OUT.includes(toFailure(error).code)) shutOut.abort(error);
  }

  async function take(job: Job<string>, lock?: string): Promise<void> {
    try {
      await takeChunk(job.data, models, options);
    } catch (error) {
      if (isGone(error)) return;
      noteIfShutOut(error);
      if (toFailure(error).code === "unreachable") void pauseUntilServerAnswers();
      else if (!shutOut.signal.aborted) throw error;
      // The fault is not the chunk's, so it goes back with no attempt spent.
      await job.moveToDelayed(Date.now(), lock);
      throw new DelayedError();
    }
  }

  const worker = new Worker(name, take, { connection, ...SETTINGS });
  await start(worker, connection, say);
  say("Ready for chunks.");

  if (!signal.aborted) await once(signal, "abort");
  if (options.signal.aborted) {
    say("Finishing the chunks in hand. Ctrl-C again leaves them to another worker.");
  }
  await worker.close(connection.status !== "ready");
  await models.close();
  connection.disconnect();
  shutOut.signal.throwIfAborted();
}
