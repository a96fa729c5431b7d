import { statfs } from "node:fs/promises";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Store } from "./store.ts";

/** SQLite needs room even to delete, so work that took the last byte could not be undone. */
const RESERVE_BYTES = 50_000_000;

/** Stops bulk writing while there is still room to undo it, and for people's labels. */
export async function requireRoom(store: Store): Promise<void> {
  const { bavail, bsize, blocks } = await statfs(store.directory);
  const free = bavail * bsize;
  // Some file systems report no sizes at all.
  if (free >= RESERVE_BYTES || blocks === 0) return;
  const [unused] = await store.read.$queryRaw<{ bytes: number | bigint }[]>`
    SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size`;
  if (free + Number(unused?.bytes) >= RESERVE_BYTES) return;
  const message = `The store in ${store.directory} is on a disk that is too full for this. Free some space and try again.`;
  throw new TomscopeError("store-unavailable", message);
}
