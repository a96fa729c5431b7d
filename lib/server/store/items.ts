import type { Item } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import { itemKey, storyKey } from "#lib/trace/item-keys.ts";
import { insertRows } from "./bulk.ts";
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

function distinct<Keyed extends { id: string }>(rows: Keyed[]): Keyed[] {
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

/** Stories and items that the store already has are shared, not stored again. */
export async function storeItems(tx: Db, prepared: PreparedItem[]): Promise<void> {
  await insertRows(tx, "Story", distinct(prepared.map(({ story }) => story)), { skipStored: true });
  await insertRows(tx, "Item", distinct(prepared.map(({ item }) => item)), { skipStored: true });
}

export const WITH_STORY = { include: { story: true } } as const;

export interface StoredItem {
  contentJson: string;
  story: { textJson: string; eventsJson?: string | null };
}

export function toItem({ contentJson, story }: StoredItem): Item & Pick<Row, "events"> {
  const content: Omit<Item, "story"> = JSON.parse(contentJson);
  const given = story.eventsJson && { events: JSON.parse(story.eventsJson) };
  return { story: JSON.parse(story.textJson), ...content, ...given };
}
