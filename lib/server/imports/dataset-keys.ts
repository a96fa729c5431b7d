import { createHash } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Db } from "#lib/server/store/store.ts";

const IDS_PER_READ = 5000;

/** Equal for datasets that have the same items, in any order. */
export async function hashItems(
  db: Db,
  datasetId: string,
  onRows: (done: number) => void,
): Promise<string> {
  const hash = createHash("sha256");
  let after = "";
  for (let done = 0; ; done += IDS_PER_READ) {
    onRows(done);
    await letOthersRun();
    const ids = await db.$queryRaw<{ itemId: string }[]>`
      SELECT DISTINCT itemId FROM DatasetRow WHERE datasetId = ${datasetId} AND itemId > ${after}
      ORDER BY itemId LIMIT ${IDS_PER_READ}`;
    if (ids.length === 0) return hash.digest("hex");
    for (const { itemId } of ids) {
      hash.update(itemId);
      after = itemId;
    }
  }
}
