import type { ColumnMap } from "#lib/schema/reading.ts";
import { quote } from "../faults.ts";
import { Notices } from "../notices.ts";
import { itemOfPrompt } from "../prompts/item-of-prompt.ts";
import type { Source } from "../source.ts";
import { messagesIn, withMessagesParsed } from "./chat-cells.ts";
import { columnKey, findColumn, namesFor } from "./columns.ts";

const MAX_CATEGORY_LENGTH = 80;
const SENTENCE_END = /[.!?。！？](?:\s|$)/;

/** A `scenario` or `context` may only name a kind of story. The prompt then holds the story. */
export async function mapPastCategory(
  source: Source,
  map: ColumnMap,
  notices: Notices,
): Promise<ColumnMap> {
  const { columns } = await source.table();
  const unmapped = columns.filter((name) => !Object.values(map).includes(name));
  const [story] = namesFor("story", unmapped);
  const prompt = map.prompt ?? findColumn(unmapped, "prompt") ?? findColumn(unmapped, "input");
  if (map.story !== undefined || !story || !prompt || columnKey(story) === "story") return map;

  const record = await source.firstRecord();
  const category = record?.cells.get(story);
  if (!record || typeof category === "object") return map;
  const text = String(category);
  if (text.length > MAX_CATEGORY_LENGTH || SENTENCE_END.test(text)) return map;

  const cell = withMessagesParsed(record.cells.get(prompt));
  const asked = messagesIn(cell, { place: record.place, notices: new Notices() }) ?? String(cell);
  if (!SENTENCE_END.test(itemOfPrompt(asked).story)) return map;
  notices.add(
    `Column ${quote(story)} holds no story, so it is metadata, and the story is taken from ${quote(prompt)}.`,
  );
  return { ...map, story: "", prompt };
}
