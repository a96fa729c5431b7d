import { mkdirSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { isBusy } from "./connection.ts";
import type { Store } from "./store.ts";

export interface Lock {
  release(): void;
}

/**
 * Takes a lock among the processes that share a store, or gives `null` if one of them holds it.
 * It is SQLite's lock on an empty file, so the system frees it however its holder dies.
 */
export function tryLock(store: Store, name: string): Lock | null {
  const folder = path.join(store.directory, "locks");
  mkdirSync(folder, { recursive: true });
  const database = new Database(path.join(folder, name));
  try {
    database.exec("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE");
  } catch (error) {
    database.close();
    if (isBusy(error)) return null;
    throw error;
  }
  return {
    release: () => {
      database.close();
    },
  };
}
