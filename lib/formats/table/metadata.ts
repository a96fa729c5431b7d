import type { Metadata } from "#lib/schema/item.ts";
import { isObject, parseJsonCell } from "../json/parse-json.ts";
import type { Columns } from "./columns.ts";
import { wordsOfColumn } from "./columns.ts";
import type { TableRecord } from "./table.ts";

/** A column with one of these words in its name tells of one model's answer, not of the item. */
const ANSWER_WORDS = new Set(
  [
    "acc accuracy correct correctness eval grade graded judge match outcome passed verdict",
    "advantage confidence logprob logprobs loss perplexity reward rewards score scores",
    "cost duration elapsed latency ms runtime seconds time timestamp token tokens usage",
    "completion extracted final finish generation output parsed pred predicted prediction response",
    "rationale reasoning thinking",
    "checkpoint epoch error model provider run temperature",
  ].flatMap((words) => words.split(" ")),
);

/** A column whose name ends so sorts items, as `reasoning_type` does, whatever else it says. */
const ITEM_ENDINGS = new Set(["type", "category", "order", "depth", "option", "choice", "letter"]);

/** The cells that are not fields, with those of a `metadata` object among them. */
export function metadataOf({ cells, place }: TableRecord, columns: Columns): Metadata {
  const cell = columns.metadata === undefined ? undefined : cells.get(columns.metadata);
  const isJsonText = typeof cell === "string" && cell.startsWith("{");
  const nested = isJsonText ? parseJsonCell(cell, place) : cell;
  const isSpread = isObject(nested) || nested === null || nested === "";

  const fields = new Set(Object.values({ ...columns, ...(!isSpread && { metadata: undefined }) }));
  const entries = new Map([...cells].filter(([name]) => !fields.has(name)));
  for (const [key, value] of Object.entries(isObject(nested) ? nested : {})) {
    let name = key;
    while (entries.has(name)) name = `metadata.${name}`;
    entries.set(name, value);
  }
  // Unlike assignment, this makes `__proto__` a key like any other.
  return Object.fromEntries(entries);
}

export function itemMetadataOf(metadata: Metadata): Metadata {
  return Object.fromEntries(Object.entries(metadata).filter(([name]) => !describesAnswer(name)));
}

function describesAnswer(name: string): boolean {
  const words = wordsOfColumn(name);
  // It is left over only where another column holds the gold answer.
  if (name.toLowerCase() === "answer") return true;
  const sortsItems = ITEM_ENDINGS.has(words.at(-1) ?? "");
  const isPrediction = words.some((word) => word === "model" || word.startsWith("pred"));
  if (sortsItems && !isPrediction) return false;
  return words.some((word) => ANSWER_WORDS.has(word));
}
