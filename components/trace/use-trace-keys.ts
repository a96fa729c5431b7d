import { useLayoutEffect, useRef } from "react";
import { keyOfLabel } from "#components/labels/label-buttons.tsx";
import { type KeyHandlers, targetIsIn, useKeys } from "#components/ui/use-keys.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { ReasoningTab } from "./trace-panes.tsx";
import type { TraceWalk } from "./use-trace-walk.ts";

export interface TraceActions {
  label: (label: LabelValue | null) => void;
  note: () => void;
  mark: () => void;
  moveStep: (by: number) => void;
  showTab: (tab: ReasoningTab) => void;
  cancel: () => void;
  backToList: () => void;
  help: () => void;
}

interface KeyState {
  tab: ReasoningTab;
  isMarking: boolean;
}

/** Panes other than the steps scroll with the arrow keys while they have the focus. */
const OTHER_PANES = "section[tabindex]:not([aria-label=Steps])";

export function useTraceKeys(walk: TraceWalk, actions: TraceActions, state: KeyState): void {
  const latest = useRef(actions);
  useLayoutEffect(() => {
    latest.current = actions;
  });

  /** A key that is held down acts once. */
  function once(act: (actions: TraceActions) => void): KeyHandlers[string] {
    return (event) => event.repeat || walk.inTurn(() => act(latest.current));
  }

  function moveStep(event: KeyboardEvent, by: number): boolean {
    const isForSteps =
      state.isMarking || (state.tab === "steps" && !targetIsIn(event, OTHER_PANES));
    if (isForSteps) walk.inTurn(() => latest.current.moveStep(by));
    return isForSteps;
  }

  /** A held key waits for each trace, or the walk would run on after its release. */
  function move(event: KeyboardEvent, direction: "previous" | "next"): void {
    if (!(event.repeat && walk.isMoving)) walk.move(direction);
  }

  const labelKeys = LabelValue.options.map((label) => [
    keyOfLabel(label),
    once((act) => act.label(label)),
  ]);

  useKeys({
    ...Object.fromEntries(labelKeys),
    0: once((act) => act.label(null)),
    n: once((act) => act.note()),
    e: once((act) => act.mark()),
    Enter: state.isMarking ? once((act) => act.mark()) : undefined,
    Escape: once((act) => act.cancel()),
    ArrowDown: (event) => moveStep(event, 1),
    ArrowUp: (event) => moveStep(event, -1),
    j: (event) => move(event, "next"),
    k: (event) => move(event, "previous"),
    s: once((act) => act.showTab("steps")),
    r: once((act) => act.showTab("raw")),
    p: once((act) => act.showTab("prompt")),
    u: once((act) => act.backToList()),
    "?": once((act) => act.help()),
  });
}
