import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { TomscopeError } from "#lib/schema/errors.ts";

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

function pendingMigrations(database: Database.Database, folder: string): string[] {
  const known = readdirSync(folder).sort();
  const rows = database.prepare(`SELECT migration_name AS name FROM "_prisma_migrations"`).all();
  const applied = (rows as { name: string }[]).map(({ name }) => name);
  if (applied.some((name) => !known.includes(name))) {
    throw new TomscopeError(
      "store-unavailable",
      "This store was written by a newer tomscope. Update tomscope, or choose another --data folder.",
    );
  }
  return known.filter((name) => !applied.includes(name));
}

/** Brings a store up to date, or leaves it as it was. */
export function migrate(file: string, folder: string): void {
  const database = new Database(file);
  try {
    database.exec("PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL");
    database.exec(HISTORY_TABLE);
    if (pendingMigrations(database, folder).length === 0) return;

    // Before BEGIN, where it still has effect: rebuilding a table would else delete its children.
    database.exec("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
    // Asked again under the lock, since another process may have been first.
    for (const name of pendingMigrations(database, folder)) {
      const sql = readFileSync(path.join(folder, name, "migration.sql"), "utf8");
      const checksum = createHash("sha256").update(sql).digest("hex");
      database.exec(sql);
      database.prepare(RECORD_MIGRATION).run(randomUUID(), checksum, name);
    }
    database.exec("COMMIT");
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
    database.close();
  }
}
