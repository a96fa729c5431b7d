import { useState } from "react";
import {
  MARK_TITLES,
  markKey,
  markOnWords,
  type PartMarkKind,
  withMarkToggled,
} from "#components/labels/marks.ts";
import { type Choice, type Focus, NO_FOCUS } from "#components/trace/focus.ts";
import type { Place } from "#components/trace/text/output-places.ts";
import { selectedOutput } from "#components/trace/text/selected-output.ts";
import type { Mark } from "#lib/schema/label.ts";
import type { Span } from "#lib/schema/record.ts";
import { partName } from "#lib/trace/part-names.ts";
import type { Session } from "./use-session.ts";

/** What the annotator is in the middle of. It ends with the trace. */
type Task =
  { name: "marking"; kind: PartMarkKind } | { name: "noting" | "tagging" | "picking-words" };

export interface Marking {
  focus: Focus;
  setFocus: (focus: Focus) => void;
  /** The step or rule that is chosen. */
  chosen: Span | undefined;
  task: Task | null;
  setTask: (task: Task | null) => void;
  choose: (choice: Choice | null) => void;
  nameOf: (choice: Choice) => string;
  canMark: (kind: PartMarkKind) => boolean;
  /** Marks what is chosen, or asks for a choice. */
  markChosen: (kind: PartMarkKind) => void;
  markPart: (choice: Choice, kind: PartMarkKind) => void;
  /** Marks what is selected, or opens the picker. */
  markSelection: () => void;
  markWords: (place: Place) => void;
  unmark: (mark: Mark) => void;
  toggleTag: (tag: string) => void;
}

export function useMarking({ current, mine, change, tell }: Session): Marking {
  const [focus, setFocus] = useState(NO_FOCUS);
  const [task, setTask] = useState<Task | null>(null);
  const [shownId, setShownId] = useState(current?.id);
  if (shownId !== current?.id) {
    setShownId(current?.id);
    setFocus({ ...NO_FOCUS, tab: focus.tab, lanes: { ...focus.lanes, chains: [] } });
    setTask(null);
  }
  const { steps = [], rules = [], outputs = [] } = current?.trace ?? {};

  function spanOf(choice: Choice | null, kind?: PartMarkKind): Span | undefined {
    if (choice?.part === "step") return steps[choice.index];
    return choice?.part === "rule" && kind !== "first-error" ? rules[choice.index] : undefined;
  }

  function nameOf({ part, index }: Choice): string {
    if (part === "sentence") return `sentence ${index + 1}`;
    return partName(part, part === "step" ? steps : rules, index);
  }

  function choose(choice: Choice | null): void {
    setFocus({ ...focus, choice, tab: choice?.part === "step" ? "steps" : focus.tab });
  }

  function canMark(kind: PartMarkKind): boolean {
    return steps.length > 0 || (kind !== "first-error" && rules.length > 0);
  }

  function markPart(choice: Choice, kind: PartMarkKind): void {
    const span = spanOf(choice, kind);
    if (!span) return;
    const marks = withMarkToggled(mine.marks, span, kind);
    const isAdded = marks.some((mark) => !mine.marks.includes(mark));
    const done = isAdded ? "marked on" : "taken off";
    change({ marks }, `“${MARK_TITLES[kind]}” ${done} ${nameOf(choice)}.`);
    choose(choice);
    setTask(null);
  }

  function markChosen(kind: PartMarkKind): void {
    if (focus.choice && spanOf(focus.choice, kind)) {
      markPart(focus.choice, kind);
    } else if (canMark(kind)) {
      setTask({ name: "marking", kind });
      choose({ part: steps.length > 0 ? "step" : "rule", index: 0 });
    } else {
      tell("This trace has no step to mark.");
    }
  }

  function markWords(place: Place): void {
    setTask(null);
    const added = markOnWords(outputs, place);
    if (!added) return;
    const others = mine.marks.filter((mark) => markKey(mark) !== markKey(added));
    change({ marks: [...others, added] }, "Words marked.");
  }

  function markSelection(): void {
    const place = selectedOutput();
    window.getSelection()?.removeAllRanges();
    if (place) markWords(place);
    else if (outputs.some((output) => output.trim() !== "")) setTask({ name: "picking-words" });
    else tell("This trace has no words to mark.");
  }

  function unmark(removed: Mark): void {
    change({ marks: mine.marks.filter((mark) => mark !== removed) }, "Mark removed.");
  }

  function toggleTag(tag: string): void {
    const others = mine.tags.filter((other) => other !== tag);
    if (others.length < mine.tags.length) change({ tags: others }, `Tag “${tag}” removed.`);
    else change({ tags: [...others, tag] }, `Tagged “${tag}”.`);
    if (task?.name === "tagging") setTask(null);
  }

  return {
    focus,
    setFocus,
    chosen: spanOf(focus.choice),
    task,
    setTask,
    choose,
    nameOf,
    canMark,
    markChosen,
    markPart,
    markSelection,
    markWords,
    unmark,
    toggleTag,
  };
}
