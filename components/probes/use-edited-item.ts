import { useState } from "react";
import type { Item } from "#lib/schema/item.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";

/** An item as it is typed. Choices are a line apiece. */
type ItemDraft = Record<keyof Item, string>;

/** By trace, so that a look at its steps or its twins loses no typing. */
const drafts = new Map<string, ItemDraft>();

function draftOf({ story, question, choices }: Item): ItemDraft {
  return { story, question, answer: "", choices: choices?.join("\n") ?? "" };
}

export interface EditedItem {
  draft: ItemDraft;
  /** The dataset's gold holds only until the first change. Then it is typed, or derived. */
  item: Item;
  isChanged: boolean;
  edit(change: Partial<ItemDraft>): void;
  reset(): void;
}

export function useEditedItem(trace: TraceRecord): EditedItem {
  const original = draftOf(trace);
  const [draft, setDraft] = useState(drafts.get(trace.id) ?? original);
  const isChanged = JSON.stringify(draft) !== JSON.stringify(original);
  const typed = draft.choices.split("\n").filter((line) => line.trim() !== "");
  const choices = draft.choices === original.choices ? trace.choices : typed;

  function edit(change: Partial<ItemDraft>): void {
    const next = { ...draft, ...change };
    drafts.set(trace.id, next);
    setDraft(next);
  }

  const item = {
    story: draft.story,
    question: draft.question,
    answer: isChanged ? draft.answer.trim() || null : trace.answer,
    choices: choices?.length ? choices : null,
  };
  return { draft, item, isChanged, edit, reset: () => edit(original) };
}
