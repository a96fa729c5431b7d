import { createHash } from "node:crypto";
import type { Db } from "#lib/server/store/store.ts";

const IDS_PER_READ = 5000;

/** Equal for datasets that have the same items, in any order. */
export async function hashItems(db: Db, datasetId: string): Promise<string> {
  const hash = createHash("sha256");
  let after = "";
  while (true) {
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

/** Equal for datasets that have the same rows in the same order, ids and metadata included. */
export async function hashRows(db: Db, datasetId: string): Promise<string> {
  const hash = createHash("sha256");
  let after = -1;
  while (true) {
    const rows = await db.datasetRow.findMany({
      where: { datasetId, position: { gt: after } },
      orderBy: { position: "asc" },
      take: IDS_PER_READ,
    });
    if (rows.length === 0) return hash.digest("hex");
    for (const { position, itemId, contentJson } of rows) {
      hash.update(itemId + contentJson);
      after = position;
    }
  }
}
