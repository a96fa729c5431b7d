import { readdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { expect } from "vitest";
import { test } from "#lib/testing/with-app.ts";
import { tryLock } from "./file-lock.ts";
import { openStore } from "./store.ts";

const COUNTER = { name: "counter", url: "http://127.0.0.1", timeoutSeconds: 0 };

test("concurrent read-then-write transactions on two connections all count", async ({ app }) => {
  const stores = [openStore(app.data), openStore(app.data)];
  await stores[0].write((tx) => tx.endpoint.create({ data: COUNTER }));
  const descriptors = () => readdirSync("/dev/fd").length;
  const before = descriptors();

  const increment = async (tx) => {
    const { timeoutSeconds } = await tx.endpoint.findFirstOrThrow();
    await sleep(1);
    await tx.endpoint.updateMany({ data: { timeoutSeconds: timeoutSeconds + 1 } });
  };
  const fail = async (tx) => {
    await increment(tx);
    throw new Error("rolled back");
  };
  const writes = Array.from({ length: 200 }, (_, index) =>
    stores[index % 2].write(index % 5 === 0 ? fail : increment),
  );
  await Promise.allSettled(writes);

  expect(await stores[1].read.endpoint.findFirst()).toMatchObject({ timeoutSeconds: 160 });
  expect(descriptors() - before).toBeLessThan(20);
});

test("reads go on while a write waits for the lock, and the write then lands", async ({ app }) => {
  const store = openStore(app.data);
  const other = new Database(path.join(app.data, "tomscope.db"));
  other.exec("BEGIN IMMEDIATE");

  const waiting = store.write((tx) => tx.endpoint.create({ data: COUNTER }));
  await sleep(100);
  expect(await store.read.endpoint.count()).toBe(0);
  other.exec("COMMIT");
  await waiting;
  expect(await store.read.endpoint.count()).toBe(1);
});

test("a lock has one holder at a time", ({ app }) => {
  const store = openStore(app.data);
  const lock = tryLock(store, "x");
  expect(tryLock(store, "x")).toBeNull();
  lock.release();
  expect(tryLock(store, "x")).not.toBeNull();
});

test("a query takes thousands of values, and a plain one any number", async ({ app }) => {
  const store = openStore(app.data);
  const ids = Array.from({ length: 40_000 }, (_, index) => `${index}`);
  const stored = ids.slice(0, 3000);
  await store.write(async (tx) => {
    await tx.story.createMany({ data: stored.map((id) => ({ id, key: id, textJson: "" })) });
    const items = stored.map((id) => ({ id, key: id, storyId: id, contentJson: "" }));
    await tx.item.createMany({ data: items });
  });
  const { item } = store.read;
  expect(await item.count({ where: { id: { in: stored } } })).toBe(3000);
  expect(await item.findMany({ include: { story: true } })).toHaveLength(3000);
  expect(await item.findMany({ where: { id: { in: ids } } })).toHaveLength(3000);
});
