import { realpathSync } from "node:fs";
import { hostname } from "node:os";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Chunk, ChunkResult } from "#lib/schema/models/chunk.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { shortId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

/** A process that waits says so every few seconds, so after this long it has died. */
const LONGEST_SILENCE_MS = 30_000;

/** Several stores may share one Redis. */
export function queueName({ directory }: Store): string {
  return `tomscope-${shortId(hostname(), realpathSync(directory))}`;
}

const silenceBegins = (): Date => new Date(Date.now() - LONGEST_SILENCE_MS);

export async function getChunk(db: Db, id: string): Promise<Chunk> {
  const where = { id, resultJson: null, wantedAt: { gt: silenceBegins() } };
  const stored = await db.chunk.findFirst({ where });
  if (!stored) throw new TomscopeError("not-found", "This chunk is answered, or no longer wanted.");
  return JSON.parse(stored.requestJson);
}

/** A chunk may be done twice, after a worker was given up for dead. The first report stands. */
export async function reportChunk(
  store: Store,
  id: string,
  result: ChunkResult,
): Promise<undefined> {
  await store.write(async (tx) => {
    const stored = await tx.chunk.findFirst({ where: { id, resultJson: null } });
    if (!stored) return;
    const { requests }: Chunk = JSON.parse(stored.requestJson);
    if ("replies" in result && result.replies.length !== requests.length) {
      throw new TomscopeError("invalid-request", `replies: give exactly ${requests.length}.`);
    }
    await tx.chunk.update({ where: { id }, data: { resultJson: JSON.stringify(result) } });
  });
}

/** Those of the chunks that have been answered. A large fleet has more than Prisma's `in` takes. */
export async function readResults(
  db: Db,
  ids: string[],
): Promise<{ id: string; result: ChunkResult }[]> {
  const answered = await db.$queryRaw<{ id: string; resultJson: string }[]>`
    SELECT id, resultJson FROM Chunk WHERE id IN ${listOf(ids)} AND resultJson IS NOT NULL`;
  return answered.map(({ id, resultJson }) => ({ id, result: JSON.parse(resultJson) }));
}

export async function removeAbandonedChunks(tx: Db): Promise<void> {
  await tx.chunk.deleteMany({ where: { wantedAt: { lte: silenceBegins() } } });
}
