import { TomscopeError } from "#lib/schema/errors.ts";
import type { MethodComparison } from "#lib/schema/training/method-comparison.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

export async function listComparisons(db: Db): Promise<MethodComparison[]> {
  const all = await db.methodComparison.findMany({ orderBy: { createdAt: "asc" } });
  return all.map(({ contentJson }) => JSON.parse(contentJson));
}

export async function findComparison(db: Db, id: string): Promise<MethodComparison> {
  const stored = await db.methodComparison.findUnique({ where: { id } });
  if (stored) return JSON.parse(stored.contentJson);
  throw new TomscopeError("not-found", `There is no comparison "${id}" in this store.`);
}

/** Stores a new comparison, unless another process just has. */
export async function createComparison(tx: Db, comparison: MethodComparison): Promise<void> {
  const { id, createdAt } = comparison;
  const create = { id, createdAt, contentJson: JSON.stringify(comparison) };
  await tx.methodComparison.upsert({ where: { id }, update: {}, create });
}

/** Reads and writes in one transaction, since each arm may have a process of its own. */
export async function changeComparison(
  store: Store,
  id: string,
  change: (comparison: MethodComparison) => void,
): Promise<void> {
  await store.write(async (tx) => {
    const comparison = await findComparison(tx, id);
    change(comparison);
    const data = { contentJson: JSON.stringify(comparison) };
    await tx.methodComparison.update({ where: { id }, data });
  });
}
