// What `tomscope worker` does. It has no store: chunks come from the server, and results go there.
import { once } from "node:events";
import { Worker } from "bullmq";
import type { WorkerCalls } from "#lib/client/worker-calls.ts";
import type { Model } from "#lib/models/model.ts";
import type { Chunk, ChunkReply, ChunkResult } from "#lib/schema/chunk.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { HeldModel } from "./held-model.ts";
import { connectRedis } from "./redis.ts";

const SETTINGS = {
  // The second chunk refills the batch as the first runs out.
  concurrency: 2,
  // A dead worker's chunks go to another after about these two together.
  lockDuration: 15_000,
  stalledInterval: 5000,
  maxStalledCount: 3,
};

async function replyTo(request: Chunk["requests"][number], model: Model): Promise<ChunkReply> {
  try {
    if ("context" in request) return { scores: await model.score(request) };
    const { messages: _messages, ...call } = await model.generate(request);
    return { call };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

function answer({ model: wanted, requests }: Chunk, models: HeldModel): Promise<ChunkResult> {
  return models
    .use(wanted, async ({ model, limit }) => {
      const replies = await Promise.all(requests.map((one) => limit(replyTo, one, model)));
      return { facts: model.facts, canContinue: model.canContinue, replies };
    })
    .catch((error: unknown) => {
      const { code, message } = toFailure(error);
      return { error: { code, message: `On a worker: ${message}` } };
    });
}

export interface WorkerOptions extends WorkHooks {
  server: WorkerCalls;
  redisUrl: string;
  say(line: string): void;
}

/** Takes chunks until `signal`, and then finishes those in hand. */
export async function work({
  server,
  redisUrl,
  say,
  signal,
  onProgress,
}: WorkerOptions): Promise<void> {
  const { name } = await server.getWorkerQueue();
  const connection = await connectRedis(redisUrl, { maxRetriesPerRequest: null });
  const models = new HeldModel({ cacheDirectory: cacheDirectory(), onProgress });

  async function take({ data: id }: { data: string }): Promise<void> {
    const chunk = await server.getChunk(id).catch((error: unknown) => {
      if (toFailure(error).code !== "not-found") throw error;
    });
    if (!chunk) return;
    const result = await answer(chunk, models);
    await server.reportChunk(id, result);
    const done = `${chunk.model.request.model}: answered ${chunk.requests.length} requests.`;
    if ("error" in result) say(result.error.message);
    else if (chunk.requests.length > 0) say(done);
  }

  const worker = new Worker(name, take, { connection, ...SETTINGS });
  let lastError = "";
  worker.on("error", ({ message }) => {
    if (message !== lastError) say(`Redis: ${message}`);
    lastError = message;
  });
  worker.on("failed", (_job, { message }) => say(`A chunk goes back to the queue: ${message}`));
  await worker.waitUntilReady();
  say("Ready for chunks.");

  if (!signal.aborted) await once(signal, "abort");
  say("Finishing the chunks in hand. Ctrl-C again leaves them to another worker.");
  await worker.close(connection.status !== "ready");
  await models.close();
  connection.disconnect();
}
