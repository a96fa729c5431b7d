import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { WorkerCalls } from "#lib/client/calls/worker.ts";
import type { Chunk, ChunkResult } from "#lib/schema/models/chunk.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { hasRedis, startRedis } from "#lib/testing/redis.ts";
import { ChunkQueue } from "./chunk-queue.ts";
import { connectRedis } from "./redis.ts";
import { readResults } from "./stored-chunk.ts";
import { work } from "./work.ts";

const CHUNK: Chunk = {
  model: { request: { model: "m", device: "cpu" }, endpoint: null, revision: null, concurrency: 1 },
  requests: [],
};
const EVERYTHING = ["--user", "lab", "on", ">s3cret%", "~*", "&*", "+@all"];

function newStore(): Store {
  const store = openStore(mkdtempSync(path.join(tmpdir(), "tomscope-redis-")));
  onTestFinished(() => rmSync(store.directory, { recursive: true }));
  return store;
}

/** The address of a Redis for a user who may do everything but what `rules` take away. */
async function redisWith(...rules: string[]): Promise<string> {
  const redis = await startRedis(...EVERYTHING, ...rules);
  onTestFinished(redis.stop);
  return redis.url.replace("//", "//lab:s3cret%25@");
}

async function openQueue(url: string) {
  const onIdle = vi.fn();
  const queue = await ChunkQueue.open(newStore(), url, onIdle);
  onTestFinished(() => queue.close());
  return { queue, onIdle };
}

it("collects a result from among more chunks than a query has parameters", async () => {
  const store = newStore();
  const result: ChunkResult = { error: { code: "model-failed", message: "No." } };
  const data = { id: "1999", requestJson: "", resultJson: JSON.stringify(result) };
  await store.write((tx) => tx.chunk.create({ data: { ...data, wantedAt: new Date() } }));
  const ids = Array.from({ length: 2000 }, (_, index) => String(index));
  expect(await readResults(store.read, ids)).toEqual([{ id: "1999", result }]);
});

describe.skipIf(!hasRedis)("a Redis with users", () => {
  it("takes an encoded password, and never repeats a wrong one", async () => {
    const url = await redisWith();
    (await connectRedis(url, {})).disconnect();
    for (const [wrong, reason] of [
      ["s3cret", "WRONGPASS"],
      ["s3cret%", "percent-encoded"],
    ] as const) {
      const error = await connectRedis(url.replace("s3cret%25", wrong), {}).catch((one) => one);
      expect(error.message).toContain(reason);
      expect(error.message).not.toContain("s3cret");
    }
  });

  it("refuses a database that it lacks, rather than use another", async () => {
    await expect(connectRedis(`${await redisWith()}/99`, {})).rejects.toThrow("out of range");
  });

  it("fails a job and a worker at once if BullMQ cannot use it", async () => {
    const redisUrl = await redisWith("-info");
    await expect(openQueue(redisUrl)).rejects.toThrow(/cannot be used \(NOPERM/);
    const server = { getWorkerQueue: async () => ({ name: "lab" }) } as WorkerCalls;
    const hooks = { signal: new AbortController().signal, onProgress() {}, say() {} };
    await expect(work({ server, redisUrl, ...hooks })).rejects.toThrow(/cannot be used \(NOPERM/);
  });

  it("is waited for, with its reason, only when it refuses work", async () => {
    const unlisted = await openQueue(await redisWith("-client|list"));
    const full = await openQueue(await redisWith("--maxmemory", "1"));
    for (const { queue } of [unlisted, full]) void queue.send(CHUNK);
    await vi.waitUntil(() => full.onIdle.mock.calls.length > 0, { timeout: 20_000 });
    expect(full.onIdle).toHaveBeenCalledWith(expect.stringMatching(/^Waiting for Redis \(OOM/));
    expect(unlisted.onIdle).not.toHaveBeenCalled();
  });
});
