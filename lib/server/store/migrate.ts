import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import { backUp } from "./backup.ts";
import { isBusy } from "./connection.ts";

/** Long enough for another process to back up and migrate a large store. */
const LOCK_WAIT_MS = 600_000;
const LOCK_POLL_MS = 10;

// Prisma's own table, so that its tools can read which migrations a store has had.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL,
  "checksum" TEXT NOT NULL,
  "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL,
  "logs" TEXT,
  "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp,
  "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0
)`;

const RECORD_MIGRATION = `INSERT INTO "_prisma_migrations"
  ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
  VALUES (?, ?, ?, current_timestamp, 1)`;

/** When two processes switch a new or restored store at once, SQLite refuses one without waiting. */
function switchToWriteAheadLog(database: Database.Database): void {
  const deadline = Date.now() + LOCK_WAIT_MS;
  while (true) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_POLL_MS);
    }
  }
}

function appliedMigrations(database: Database.Database): string[] {
  if (database.prepare(`PRAGMA table_info("_prisma_migrations")`).all().length === 0) return [];
  const names = database.prepare(`SELECT migration_name FROM "_prisma_migrations"`);
  return names.pluck().all() as string[];
}

function pendingMigrations(database: Database.Database, folder: string): string[] {
  const known = readdirSync(folder).sort();
  const applied = appliedMigrations(database);
  if (applied.some((name) => !known.includes(name))) {
    throw new TomscopeError(
      "store-unavailable",
      "This store was written by a newer tomscope. Update tomscope, or choose another --data folder.",
    );
  }
  return known.filter((name) => !applied.includes(name));
}

function notUpgraded(file: string, reason: string, cause: unknown): TomscopeError {
  const message = `The store in ${path.dirname(file)} needs an upgrade, but was left as it is. ${reason}`;
  return new TomscopeError("store-unavailable", message, { cause });
}

function backUpBefore(migration: string, file: string): string {
  const folder = path.join(path.dirname(file), "backups");
  const time = new Date().toISOString().replaceAll(":", "");
  const backup = path.join(folder, `${time}-before-${migration}.db`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    backUp(file, backup);
    return backup;
  } catch (cause) {
    throw notUpgraded(file, `It must be backed up first. ${toFailure(cause).message}`, cause);
  }
}

function countBrokenReferences(database: Database.Database): number {
  return database.prepare("PRAGMA foreign_key_check").all().length;
}

function apply(database: Database.Database, folder: string, names: string[]): void {
  // Damage that was there before must not lock people out of the rest.
  const brokenBefore = countBrokenReferences(database);
  for (const name of names) {
    const sql = readFileSync(path.join(folder, name, "migration.sql"), "utf8");
    const checksum = createHash("sha256").update(sql).digest("hex");
    database.exec(sql);
    database.prepare(RECORD_MIGRATION).run(randomUUID(), checksum, name);
  }
  if (countBrokenReferences(database) > brokenBefore) {
    throw new Error("it would leave rows that point at nothing");
  }
}

/** The caller holds the write lock, so the backup is made once and misses no write. */
function backUpAndApply(database: Database.Database, file: string, folder: string): string | null {
  // Asked again under the lock, since another process may have been first.
  const pending = pendingMigrations(database, folder);
  const [first] = pending;
  if (first === undefined) return null;

  const isNew = appliedMigrations(database).length === 0;
  const backup = isNew ? null : backUpBefore(first, file);
  try {
    apply(database, folder, pending);
  } catch (cause) {
    // Nothing has changed, and a service that keeps restarting would fill the disk with copies.
    if (backup) rmSync(backup);
    const reason = `The upgrade failed (${toFailure(cause).message}). The tomscope that wrote the store still opens it.`;
    throw isNew ? cause : notUpgraded(file, reason, cause);
  }
  return backup;
}

/** Brings a store up to date, or leaves it as it was. Gives the backup's path, if it made one. */
export function migrate(file: string, folder: string): string | null {
  const database = new Database(file);
  try {
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = FULL`);
    // First, so that not a byte of a newer version's store is changed.
    const isCurrent = pendingMigrations(database, folder).length === 0;
    switchToWriteAheadLog(database);
    if (isCurrent) return null;
    database.exec(HISTORY_TABLE);

    // Before BEGIN, where it still has effect: rebuilding a table would else delete its children.
    database.exec("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
    const backup = backUpAndApply(database, file, folder);
    database.exec("COMMIT");
    return backup;
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
    database.close();
  }
}
