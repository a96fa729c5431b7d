import { useMemo, useState } from "react";
import { z } from "zod";
import { recall, remember } from "#components/labels/browser-memory.ts";
import { type Grouping, groupRule } from "#lib/query/rules/grouping.ts";
import { rulesAsLines, rulesInLines } from "#lib/query/rules/set-text.ts";
import { MOST_RULES_IN_SET, type RuleSet } from "#lib/schema/rules/rule-set.ts";

const STORAGE_KEY = "tomscope.rule-sets";
const NEW_SET = "new";

const Edit = z.object({ name: z.string(), text: z.string() });
type Edit = z.infer<typeof Edit>;
const Edits = z.record(z.string(), Edit.optional());

/** A set as it stands in the editor. Unsaved changes are kept in this browser, for each set. */
export interface SetDraft extends Edit {
  /** `null` for a set that has not been saved yet. */
  id: string | null;
  members: { text: string; group: Grouping }[];
  isChanged: boolean;
  edit(change: Partial<Edit>): void;
  add(rule: string): void;
  /** Makes it the unsaved set's content, whichever set is open. */
  editNew(edit: Edit): void;
  discard(): void;
}

function recallEdits(): z.infer<typeof Edits> {
  try {
    return Edits.parse(JSON.parse(recall(STORAGE_KEY) ?? "{}"));
  } catch {
    return {};
  }
}

export function useSetDraft(saved: RuleSet | undefined): SetDraft {
  const [edits, setEdits] = useState(recallEdits);
  const slot = saved?.id ?? NEW_SET;
  const unchanged = { name: saved?.name ?? "", text: rulesAsLines(saved?.rules ?? []) };
  const { name, text } = edits[slot] ?? unchanged;
  const members = useMemo(
    () =>
      rulesInLines(text)
        .slice(0, MOST_RULES_IN_SET)
        .map((line) => ({ text: line, group: groupRule(line) })),
    [text],
  );

  function put(key: string, edit: Edit | undefined): void {
    const next = { ...edits, [key]: edit };
    setEdits(next);
    remember(STORAGE_KEY, JSON.stringify(next));
  }

  return {
    id: saved?.id ?? null,
    name,
    text,
    members,
    isChanged: name !== unchanged.name || text !== unchanged.text,
    edit: (change) => put(slot, { name, text, ...change }),
    add: (rule) => put(slot, { name, text: rulesAsLines([...rulesInLines(text), rule]) }),
    editNew: (edit) => put(NEW_SET, edit),
    discard: () => put(slot, undefined),
  };
}
