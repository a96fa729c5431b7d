import { setTimeout as sleep } from "node:timers/promises";
import type { Client, Transaction } from "@libsql/client";
import { Sqlite3Client } from "@libsql/client/sqlite3";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { clearLogs } from "@prisma/debug";
import Database from "libsql";
import { LRUCache } from "lru-cache";

const LOCK_POLL_MS = 2;
const LOCK_WAIT_MS = 30_000;
const STATEMENTS_KEPT = 100;
/** SQLite's own limit. Prisma assumes 999, and refuses most queries with a longer list. */
const MAX_PARAMETERS = 32_766;

const PRAGMAS = {
  reading: "PRAGMA query_only = ON; PRAGMA busy_timeout = 5000",
  writing: "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL",
};

export function isBusy(error: unknown): boolean {
  return error instanceof Error && "code" in error && `${error.code}`.startsWith("SQLITE_BUSY");
}

/** The driver is synchronous, so its own wait for the lock would stall the whole process. */
async function beginWhenFree(database: Database.Database): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  while (true) {
    try {
      // Not a prepared statement: a refused one stays open, and fails the next COMMIT.
      database.exec("BEGIN IMMEDIATE");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(LOCK_POLL_MS);
    }
  }
}

/**
 * The driver frees a statement, and the megabytes bound to it, only when the collector gets to it,
 * and the collector sees a small object. Using a statement again lets go of its last values.
 */
function reuseStatements(database: Database.Database): void {
  const prepare = database.prepare.bind(database);
  const statements = new LRUCache<string, Database.Statement>({
    max: STATEMENTS_KEPT,
    memoMethod: (sql) => prepare(sql),
  });
  database.prepare = ((sql: string) => statements.memo(sql)) as typeof prepare;
}

/**
 * The stock adapter opens a connection for each transaction, never closes it, and begins without
 * the write lock. This one keeps a single connection; the adapter's mutex keeps transactions apart.
 */
export class OneConnection extends PrismaLibSql {
  constructor(
    private readonly file: string,
    private readonly use: keyof typeof PRAGMAS,
  ) {
    super({ url: "file:unused" });
  }

  override async connect(): ReturnType<PrismaLibSql["connect"]> {
    const limits = { maxBindValues: MAX_PARAMETERS, supportsRelationJoins: false };
    return Object.assign(await super.connect(), { getConnectionInfo: () => limits });
  }

  override createClient(): Client {
    const database = new Database(this.file);
    database.exec(PRAGMAS[this.use]);
    reuseStatements(database);
    const client = new Sqlite3Client(this.file, {}, database, "number");

    async function rollback(): Promise<void> {
      if (database.inTransaction) database.exec("ROLLBACK");
      // Even with debugging off, the adapter keeps its last queries, and the megabytes bound to them.
      clearLogs();
    }

    async function commit(): Promise<void> {
      try {
        database.exec("COMMIT");
      } finally {
        await rollback();
      }
    }

    client.transaction = async () => {
      // Prisma reads a list that is longer still in parts, inside a transaction of its own.
      if (this.use === "reading") database.exec("BEGIN");
      else await beginWhenFree(database);
      return { execute: client.execute.bind(client), commit, rollback } as Transaction;
    };
    return client;
  }
}
