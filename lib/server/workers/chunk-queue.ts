import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { type Redis, ReplyError } from "ioredis";
import { oneLine } from "#lib/models/describe-error.ts";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import type { Chunk, ChunkResult } from "#lib/schema/models/chunk.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { connectRedis, giveUp } from "./redis.ts";
import { queueName, readResults, removeAbandonedChunks } from "./stored-chunk.ts";

const POLL_MS = 25;
const RENEWAL_MS = 3000;
/** A Redis that has been cut off says nothing at all. */
const REDIS_OPTIONS = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2500 };
const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: "exponential", delay: 1000 },
  removeOnComplete: true,
  removeOnFail: { age: 3600 },
};

interface Waiter {
  resolve(result: ChunkResult): void;
  reject(error: unknown): void;
}

/**
 * Hands chunks to workers. The store holds each chunk and its result, and Redis only its id, which
 * is queued again and again while it waits. So a Redis that loses everything loses no work.
 */
export class ChunkQueue {
  private readonly waiters = new Map<string, Waiter>();
  private readonly watching: Promise<void>;
  private isOpen = true;

  private constructor(
    private readonly store: Store,
    private readonly redis: Redis,
    private readonly queue: Queue,
    private readonly onIdle: (reason: string) => void,
  ) {
    this.watching = this.watch();
  }

  static async open(
    store: Store,
    url: string,
    onIdle: (reason: string) => void,
  ): Promise<ChunkQueue> {
    await store.write(removeAbandonedChunks);
    const redis = await connectRedis(url, REDIS_OPTIONS);
    const queue = new Queue(queueName(store), { connection: redis });
    // The next renewal tries again, and says what it is waiting for.
    queue.on("error", () => {});
    // BullMQ checks the server once, and a queue that has failed then never recovers.
    await queue.waitUntilReady().catch((error: unknown) => {
      throw giveUp(redis, error);
    });
    return new ChunkQueue(store, redis, queue, onIdle);
  }

  /** `null` where Redis will not list its clients, as many hosted ones will not. */
  countWorkers(): Promise<number | null> {
    return this.queue.getWorkersCount().catch(() => null);
  }

  async send(chunk: Chunk): Promise<ChunkResult> {
    const data = { id: randomId(), requestJson: JSON.stringify(chunk), wantedAt: new Date() };
    await this.store.write((tx) => tx.chunk.create({ data }));
    return new Promise((resolve, reject) => {
      this.waiters.set(data.id, { resolve, reject });
      this.enqueue([data.id]).catch(() => {});
    });
  }

  /** Workers pass over whatever is still queued. */
  async close(): Promise<void> {
    this.isOpen = false;
    await this.watching;
    await this.remove([...this.waiters.keys()]);
    await this.queue.close();
    this.redis.disconnect();
  }

  private async watch(): Promise<void> {
    for (let renewed = Date.now(); this.isOpen; await sleep(POLL_MS)) {
      try {
        await this.collect();
        if (Date.now() - renewed < RENEWAL_MS) continue;
        renewed = Date.now();
        await this.renew();
      } catch (error) {
        for (const waiter of this.waiters.values()) waiter.reject(error);
      }
    }
  }

  private async collect(): Promise<void> {
    const answered = await readResults(this.store.read, [...this.waiters.keys()]);
    for (const { id, result } of answered) this.waiters.get(id)?.resolve(result);
    if (answered.length > 0) await this.remove(answered.map(({ id }) => id));
  }

  private async renew(): Promise<void> {
    const ids = [...this.waiters.keys()];
    const { count } = await this.store.write((tx) =>
      tx.chunk.updateMany({ where: { id: { in: ids } }, data: { wantedAt: new Date() } }),
    );
    if (count < ids.length) {
      throw new TomscopeError("conflict", "This process was asleep for too long. Resume the work.");
    }
    // Results do not come through Redis, so collecting them must not wait for it.
    void this.queueAgain(ids);
  }

  private async queueAgain(ids: string[]): Promise<void> {
    try {
      await this.enqueue(ids);
      await Promise.all(ids.map((id) => this.giveUpIfFailed(id)));
      if ((await this.countWorkers()) === 0) this.onIdle("Waiting for a worker");
    } catch (error) {
      // A Redis that is full or read-only is up, so its own words are needed.
      const refusal = error instanceof ReplyError ? ` (${oneLine(toFailure(error).message)})` : "";
      if (this.isOpen) this.onIdle(`Waiting for Redis${refusal}`);
    }
  }

  /** An id that is already queued, or being worked on, is not added again. */
  private async enqueue(ids: string[]): Promise<void> {
    const jobs = ids.map((id) => ({
      name: "chunk",
      data: id,
      opts: { ...JOB_OPTIONS, jobId: jobIdOf(id) },
    }));
    await this.queue.addBulk(jobs);
  }

  private async giveUpIfFailed(id: string): Promise<void> {
    const job = await this.queue.getJob(jobIdOf(id));
    if (!(await job?.isFailed())) return;
    const message = `No worker could finish a chunk (${job?.failedReason}). See the workers' output, then resume.`;
    this.waiters.get(id)?.reject(new TomscopeError("model-failed", message));
  }

  private async remove(ids: string[]): Promise<void> {
    for (const id of ids) this.waiters.delete(id);
    await this.store.write((tx) => tx.chunk.deleteMany({ where: { id: { in: ids } } }));
  }
}

/** BullMQ refuses an id that is all digits. */
const jobIdOf = (id: string): string => `chunk-${id}`;
