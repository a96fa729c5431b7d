import { keyOfLabel } from "#components/labels/label-buttons.tsx";
import { movedAcross, movedAlong } from "#components/trace/choice-moves.ts";
import { PARTS } from "#components/trace/focus.ts";
import type { Parts } from "#components/trace/partners.ts";
import { SCROLLING } from "#components/trace/use-trace-keys.ts";
import { type KeyHandlers, targetIsIn } from "#components/ui/use-keys.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { Marking } from "./use-marking.ts";
import type { Session } from "./use-session.ts";

/** A key that is held down acts once, so that it cannot label or skip a run of traces. */
export function once(act: () => void): KeyHandlers[string] {
  return (event) => event.repeat || act();
}

/** After `t`, no digit may label: a slip of the finger would move on with a wrong label. */
function digitKeys(session: Session, marking: Marking, tags: string[]): KeyHandlers {
  const labelling = LabelValue.options.map((label) => [
    keyOfLabel(label),
    once(() => session.label(label)),
  ]);
  const tagging = tags.map((tag, index) => [index + 1, once(() => marking.toggleTag(tag))]);
  return Object.fromEntries(marking.task?.name === "tagging" ? tagging : labelling);
}

export function assignmentKeys(
  session: Session,
  marking: Marking,
  parts: Parts,
  tags: string[],
): KeyHandlers {
  const { focus, task, setTask, choose, markChosen } = marking;
  const isPractised = session.current?.isPractice && session.mine.label !== null;

  function moveChoice(event: KeyboardEvent, by: number): boolean {
    const focused = PARTS.find((part) => targetIsIn(event, `[data-part=${part}]`));
    const part = (task ? undefined : focused) ?? focus.choice?.part ?? "step";
    if ((part === "step" && focus.tab !== "steps") || targetIsIn(event, SCROLLING)) return false;
    const choice = movedAlong(focus.choice, part, by, parts);
    choose(choice);
    // With the focus outside the panes, a screen reader would not hear where the choice went.
    if (choice && !focused) session.tell(`Chose ${marking.nameOf(choice)}.`);
    return true;
  }

  function confirm(event: KeyboardEvent): boolean {
    if (event.repeat) return true;
    if (task?.name === "marking") markChosen(task.kind);
    else if (isPractised && !targetIsIn(event, "a, button, summary")) session.forward();
    else return false;
    return true;
  }

  /** A key that starts an edit says at once if none can be made. */
  function editing(act: () => void): KeyHandlers[string] {
    return once(() => session.mayEdit() && act());
  }

  return {
    ...digitKeys(session, marking, tags),
    0: editing(() => session.mine.label && session.change({ label: null }, "Label taken back.")),
    j: once(session.forward),
    n: editing(() => setTask({ name: "noting" })),
    t: editing(
      () => tags.length > 0 && setTask(task?.name === "tagging" ? null : { name: "tagging" }),
    ),
    e: editing(() => markChosen("first-error")),
    y: editing(() => markChosen("right")),
    x: editing(() => markChosen("wrong")),
    m: editing(marking.markSelection),
    s: once(() => marking.setFocus({ ...focus, tab: "steps" })),
    r: once(() => marking.setFocus({ ...focus, tab: "raw" })),
    Enter: confirm,
    Escape: () => (task ? setTask(null) : choose(null)),
    ArrowDown: (event) => moveChoice(event, 1),
    ArrowUp: (event) => moveChoice(event, -1),
    ArrowLeft: once(() => choose(movedAcross(focus.choice, -1, parts))),
    ArrowRight: once(() => choose(movedAcross(focus.choice, 1, parts))),
  };
}
