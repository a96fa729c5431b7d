import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Overlap } from "#lib/schema/dataset.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Dataset as StoredDataset } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { StoryList } from "#lib/stats/story-list.ts";

const ROWS_PER_READ = 2000;

type Sized = Pick<StoredDataset, "id" | "itemCount">;
type OnRows = (done: number, total: number) => void;

/** Goes through one dataset's rows, and counts the stories that each of the others has too. */
async function countShared(
  db: Db,
  walked: Sized,
  others: string[],
  onRows?: OnRows,
): Promise<Map<string, StoryList>> {
  const shared = new Map(others.map((id) => [id, new StoryList()]));
  let after = -1;
  for (let done = 0; done < walked.itemCount; done += ROWS_PER_READ) {
    onRows?.(done, walked.itemCount);
    const [{ last }] = await db.$queryRaw<[{ last: bigint }]>`
      SELECT max(position) AS last FROM (SELECT position FROM DatasetRow
        WHERE datasetId = ${walked.id} AND position > ${after}
        ORDER BY position LIMIT ${ROWS_PER_READ})`;
    // The plus keeps SQLite from looking each item up once for every dataset.
    const found = await db.$queryRaw<{ datasetId: string; key: string }[]>`
      WITH own AS (
        SELECT DISTINCT s.key FROM DatasetRow r
        CROSS JOIN Item i ON i.id = r.itemId CROSS JOIN Story s ON s.id = i.storyId
        WHERE r.datasetId = ${walked.id} AND r.position > ${after} AND r.position <= ${last})
      SELECT DISTINCT r.datasetId, own.key FROM own
      CROSS JOIN Story s ON s.key = own.key
      CROSS JOIN Item i ON i.storyId = s.id
      CROSS JOIN DatasetRow r ON r.itemId = i.id
      WHERE +r.datasetId IN ${listOf(others)}`;
    for (const { datasetId, key } of found) shared.get(datasetId)?.add(key);
    after = Number(last);
    await letOthersRun();
  }
  return shared;
}

/** The published datasets that have some of this one's stories, the largest overlap first. */
export async function findOverlaps(db: Db, own: Sized, onRows?: OnRows): Promise<Overlap[]> {
  const others = await db.dataset.findMany({
    where: { staged: false, id: { not: own.id } },
    select: { id: true, name: true, itemCount: true },
    orderBy: { name: "asc" },
  });
  // Of two datasets, the smaller is the one to go through.
  const larger = others.filter(({ itemCount }) => itemCount >= own.itemCount).map(({ id }) => id);
  const inLarger = larger.length > 0 ? await countShared(db, own, larger, onRows) : null;

  const overlaps: Overlap[] = [];
  for (const other of others) {
    const shared =
      inLarger?.get(other.id) ?? (await countShared(db, other, [own.id], onRows)).get(own.id);
    const stories = shared?.distinct ?? 0;
    if (stories > 0) overlaps.push({ id: other.id, name: other.name, stories });
  }
  return overlaps.sort((a, b) => b.stories - a.stories);
}
