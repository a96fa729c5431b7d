import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { isTomscopeError, TomscopeError, toFailure } from "#lib/schema/errors.ts";
import { appRoot, dataDirectory } from "#lib/server/paths.ts";
import { processWide } from "#lib/server/process-wide.ts";
import { OneConnection } from "./connection.ts";
import { explainFault } from "./faults.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import { migrate } from "./migrate.ts";

/** Either the reading connection or an open transaction. */
export type Db = Prisma.TransactionClient;

export interface Store {
  readonly directory: string;
  /** A connection of its own, so that reads go on while a write waits for the lock. */
  readonly read: Db;
  /** Resolves once the transaction is synced to disk. Inside it, use only `tx`. */
  write<Result>(work: (tx: Db) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

const TRANSACTION_LIMITS = { maxWait: 600_000, timeout: 600_000 };

export function storeFileIn(directory: string): string {
  return path.join(directory, "tomscope.db");
}

function prepare(directory: string, file: string): void {
  try {
    mkdirSync(directory, { recursive: true });
    // SQLite would open a read-only file, and leave a read-only log that outlasts the repair.
    for (const entry of [directory, file].filter(existsSync)) accessSync(entry, constants.W_OK);
    const backup = migrate(file, path.join(appRoot(), "prisma", "migrations"));
    if (backup) console.error(`The store was upgraded. A backup from before is in ${backup}`);
  } catch (cause) {
    const explained = explainFault(cause, directory);
    if (isTomscopeError(explained)) throw explained;
    const message = `The store in ${directory} cannot be opened (${toFailure(cause).message}).`;
    throw new TomscopeError("store-unavailable", message, { cause });
  }
}

/** Opens the store in a folder, creating or migrating it first. */
export function openStore(directory: string = dataDirectory()): Store {
  const file = storeFileIn(directory);
  prepare(directory, file);
  const reader = new PrismaClient({ adapter: new OneConnection(file, "reading") });
  const writer = new PrismaClient({ adapter: new OneConnection(file, "writing") });
  return {
    directory,
    read: reader,
    write: (work) =>
      writer.$transaction(work, TRANSACTION_LIMITS).catch((cause) => {
        throw explainFault(cause, directory);
      }),
    close: async () => {
      await Promise.all([reader.$disconnect(), writer.$disconnect()]);
    },
  };
}

const current = processWide<Store>("store");

/** The process's one store. */
export function currentStore(): Store {
  current.value ??= openStore();
  return current.value;
}
