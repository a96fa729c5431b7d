import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { expect } from "vitest";
import { importFile } from "#lib/server/imports/import-file.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";
import { schemaDiff } from "../../../scripts/schema-diff.ts";
import { tryLock } from "./file-lock.ts";
import { migrate } from "./migrate.ts";
import { openStore } from "./store.ts";

const COUNTER = { name: "counter", url: "http://127.0.0.1", timeoutSeconds: 0 };

function tablesOf(database) {
  const tables = database
    .prepare("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    .all()
    .filter(({ name }) => !/^(TraceSearch|_prisma|sqlite_)/.test(name));
  const about = (query, name) => database.prepare(query).all(name);
  return tables.map(({ name }) => ({
    name,
    columns: about(`SELECT name, type, "notnull" FROM pragma_table_info(?) ORDER BY name`, name),
    indexes: about("SELECT name FROM pragma_index_list(?) ORDER BY name", name),
  }));
}

test("the migrations build the database that the schema describes", async ({ app }) => {
  const described = new Database(":memory:");
  described.exec(await schemaDiff(null, readFileSync("prisma/schema.prisma", "utf8")));
  const file = path.join(app.folder, "migrated.db");
  migrate(file, "prisma/migrations");

  expect(tablesOf(described).length).toBeGreaterThan(5);
  expect(tablesOf(new Database(file))).toEqual(tablesOf(described));
});

async function labelledStoreWithMigration(app, sql) {
  const store = openStore(app.data);
  const hooks = { signal: new AbortController().signal, onProgress() {} };
  const file = { path: app.file("a.jsonl", runRows("tracker")), name: "a.jsonl" };
  const { runs } = await importFile(store, file, hooks);
  await putLabel(store, `${runs[0].id}-1`, { label: "genuine", annotator: "Ada" });

  const folder = path.join(app.folder, "migrations");
  cpSync("prisma/migrations", folder, { recursive: true });
  mkdirSync(path.join(folder, "9999_next"));
  writeFileSync(path.join(folder, "9999_next", "migration.sql"), sql);
  return { store, upgrade: () => migrate(path.join(app.data, "tomscope.db"), folder) };
}

test("a migration that rebuilds a table keeps the rows that point at it", async ({ app }) => {
  const schema = readFileSync("prisma/schema.prisma", "utf8");
  const next = schema.replace("model Trace {", "model Trace {\n  extra Int @default(0)");
  const sql = await schemaDiff(schema, next);
  expect(sql).toContain('DROP TABLE "Trace"');

  const { store, upgrade } = await labelledStoreWithMigration(app, sql);
  const facets = await store.read.traceFacet.count();
  expect(facets).toBeGreaterThan(0);
  upgrade();
  expect(await store.read.labelRevision.count()).toBe(1);
  expect(await store.read.traceFacet.count()).toBe(facets);
  expect(() => openStore(app.data)).toThrow(/newer tomscope/);
});

test("a migration that fails leaves the store as it was", async ({ app }) => {
  const sql = "DELETE FROM LatestLabel; SELECT * FROM Missing;";
  const { store, upgrade } = await labelledStoreWithMigration(app, sql);
  expect(upgrade).toThrow(/Missing/);
  expect(await store.read.latestLabel.count()).toBe(1);
});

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
