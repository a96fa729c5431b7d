import type { Item } from "#lib/schema/item.ts";
import { itemKey, storyKey } from "#lib/trace/item-keys.ts";
import { insertRows } from "./bulk.ts";
import type { Prisma } from "./generated/client.ts";
import { contentId } from "./ids.ts";
import type { Db } from "./store.ts";

/** An item with its ids worked out, which is done before the write lock is taken. */
export interface PreparedItem {
  story: { id: string; key: string; textJson: string };
  item: { id: string; key: string; storyId: string; contentJson: string };
}

export function prepareItem({ story, question, answer, choices }: Item): PreparedItem {
  const storyId = contentId(story);
  const key = storyKey(story);
  return {
    story: { id: storyId, key: contentId(key), textJson: JSON.stringify(story) },
    item: {
      id: contentId(storyId, question, answer, choices),
      key: contentId(itemKey({ story, question }, key)),
      storyId,
      contentJson: JSON.stringify({ question, answer, choices }),
    },
  };
}

function distinct<Row extends { id: string }>(rows: Row[]): Row[] {
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

/** Stories and items that the store already has are shared, not stored again. */
export async function storeItems(tx: Db, prepared: PreparedItem[]): Promise<void> {
  await insertRows(tx, "Story", distinct(prepared.map(({ story }) => story)), { skipStored: true });
  await insertRows(tx, "Item", distinct(prepared.map(({ item }) => item)), { skipStored: true });
}

export const WITH_STORY = { include: { story: true } } as const;

export function toItem(stored: Prisma.ItemGetPayload<typeof WITH_STORY>): Item {
  const content: Omit<Item, "story"> = JSON.parse(stored.contentJson);
  return { story: JSON.parse(stored.story.textJson), ...content };
}
