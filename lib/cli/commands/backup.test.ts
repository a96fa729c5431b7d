import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { expect, onTestFinished } from "vitest";
import { importFile } from "#lib/server/imports/import-file.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { backUp } from "#lib/server/store/backup.ts";
import { openStore, storeFileIn } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";

/** A store that stays open, so that its label is still in the write-ahead log. */
async function labelledStore(app) {
  const store = openStore(app.data);
  const hooks = { signal: new AbortController().signal, onProgress() {} };
  const rows = { path: app.file("a.jsonl", runRows("tracker")), name: "a.jsonl" };
  const { runs } = await importFile(store, rows, hooks);
  const trace = `${runs[0].id}-1`;
  await putLabel(store, trace, { label: "genuine", annotator: "Ada", note: "She left 👨🏻‍🚒" });

  const out = path.join(app.folder, "out");
  mkdirSync(out);
  return { store, trace, out, file: storeFileIn(app.data), target: path.join(out, "it's a copy") };
}

function restore(backup) {
  const restored = new App();
  onTestFinished(() => restored.dispose());
  mkdirSync(restored.data);
  copyFileSync(backup, storeFileIn(restored.data));
  return restored;
}

test("a backup is one private file, which restores every record and label", async ({ app }) => {
  const { out, target } = await labelledStore(app);
  const { code, stdout } = await app.cli("backup", "out/it's a copy");

  expect(code).toBe(0);
  expect(stdout).toContain("1 run, 1 label revision.");
  expect(readdirSync(out)).toEqual(["it's a copy"]);
  expect(statSync(target).mode & 0o777).toBe(0o600);

  const restored = restore(target);
  const [records, originals] = await Promise.all([
    restored.records("export"),
    app.records("export"),
  ]);
  expect(records[0].labels).toMatchObject([{ label: "genuine", note: "She left 👨🏻‍🚒" }]);
  expect(records).toEqual(originals);
  const search = "SELECT rowid FROM TraceSearch WHERE TraceSearch MATCH 'watched'";
  expect(new Database(storeFileIn(restored.data)).prepare(search).all()).toHaveLength(1);
});

test("a backup taken among writes holds one moment of the history", async ({ app }) => {
  const { store, trace, target } = await labelledStore(app);
  let isRunning = true;
  const backup = app.cli("backup", target).finally(() => {
    isRunning = false;
  });
  while (isRunning) {
    await putLabel(store, trace, { label: "shortcut", annotator: "Ada" });
    await sleep(1);
  }
  expect((await backup).code).toBe(0);

  const { read } = openStore(restore(target).data);
  const inOrder = { orderBy: { seq: "asc" } };
  const copied = await read.labelRevision.findMany(inOrder);
  const history = await store.read.labelRevision.findMany(inOrder);
  expect(copied.length).toBeGreaterThan(1);
  expect(copied).toEqual(history.slice(0, copied.length));
  expect(await read.latestLabel.findMany()).toMatchObject([{ revisionId: copied.at(-1).id }]);
});

test("a backup needs no write lock, and leaves out a write in progress", async ({ app }) => {
  const { file, target } = await labelledStore(app);
  const writer = new Database(file);
  writer.exec("BEGIN IMMEDIATE; DELETE FROM LatestLabel; DELETE FROM LabelRevision");
  expect(backUp(file, target)).toEqual({ runs: 1, labelRevisions: 1 });
  writer.exec("COMMIT");
});

test("a backup replaces no file, and takes no name that the store uses", async ({ app }) => {
  const { store, file, out, target } = await labelledStore(app);
  const thesis = app.file("thesis.tex", "years of work");
  symlinkSync(path.join(out, "nowhere"), target);
  symlinkSync(app.data, path.join(out, "alias"));

  expect(() => backUp(file, thesis)).toThrow(/That file exists/);
  expect(() => backUp(file, target)).toThrow(/That file exists/);
  expect(() => backUp(file, out)).toThrow(/That is a folder/);
  for (const name of ["tomscope.db", "tomscope.db-wal", "tomscope.db-journal"]) {
    expect(() => backUp(file, path.join(out, "alias", name))).toThrow(/the store itself/);
  }
  expect(readFileSync(thesis, "utf8")).toBe("years of work");
  expect(await store.read.labelRevision.count()).toBe(1);
});

test("a missing folder is named", async ({ app }) => {
  const { file, out } = await labelledStore(app);
  const missing = path.join(out, "missing");
  expect(() => backUp(file, path.join(missing, "copy.db"))).toThrow(`no folder ${missing}.`);
});

test("a name that ends in a slash is not taken for a file", async ({ app }) => {
  const { code, stderr } = await app.cli("backup", "copies/");
  expect(code).toBe(2);
  expect(stderr).toContain("Name a file, not a folder.");
});

test("where there is no store, none is created", async ({ app }) => {
  const { code, stderr } = await app.cli("backup", "copy.db");
  expect(code).toBe(1);
  expect(stderr).toContain(`There is no store in ${app.data}.`);
  expect(existsSync(app.data)).toBe(false);
  expect(readdirSync(app.folder)).toEqual([]);
});

test("a copy that fails its check does not appear", async ({ app }) => {
  const { file, out, target } = await labelledStore(app);
  new Database(file).exec(`PRAGMA writable_schema = ON;
    UPDATE sqlite_master SET sql = replace(sql, '"parent" TEXT', '"parent" TEXT NOT NULL')
    WHERE name = 'LabelRevision'`);
  expect(() => backUp(file, target)).toThrow(/is damaged \(NULL value in LabelRevision\.parent/);
  expect(readdirSync(out)).toEqual([]);
});

test("a backup that runs out of room leaves nothing behind", async ({ app }) => {
  const { out, target } = await labelledStore(app);
  const command = [process.execPath, "scripts/tomscope.js", "--data", app.data, "backup", target];
  const withSmallFiles = ["-c", 'ulimit -f 100 && exec "$@"', "sh", ...command];
  const { status, stderr } = spawnSync("sh", withSmallFiles, { encoding: "utf8" });

  expect(status).toBe(1);
  expect(stderr).toMatch(/No backup was written.*has room/);
  expect(readdirSync(out)).toEqual([]);
});
