import { useEffect, useEffectEvent, useState } from "react";
import { useOutbox } from "#components/labels/use-outbox.ts";
import { useParam } from "#components/providers/navigation.tsx";
import type { AnnotationQueue, QueueState } from "#lib/client/annotation-queue.ts";
import {
  contentOf,
  type LabelContent,
  NO_LABEL,
  revisionsOf,
  type SaveState,
  type Subject,
  saveStateOf,
} from "#lib/client/label-outbox.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { LABEL_TITLES, type LabelValue } from "#lib/schema/label.ts";
import type { Assignment, StudyBrief } from "#lib/schema/study/annotation.ts";
import { useItemClock, useRenewal } from "./use-presence.ts";

const LONGEST_SECONDS = 86_400;
const CLOSED = "This study is closed, so nothing can be changed.";
const SKIP_UNDONE = "Skip undone.";
const SEAT_TAKEN = "Somebody else has taken this trace, so it stays skipped.";

/** One person's way through their queue. */
export interface Session {
  /** `undefined` past the last trace that is at hand. */
  current: Assignment | undefined;
  mine: LabelContent;
  saveState: SaveState;
  /** Counts labels that are still in the outbox. */
  labelled: number;
  total: number;
  /** What has just happened, in words. */
  news: string;
  /** A move is waiting for the server, and the trace in view is about to go. */
  isMoving: boolean;
  /** The study is closed: traces can be looked at, and nothing changed. */
  isReadOnly: boolean;
  canUndo: boolean;
  canGoBack: boolean;
  /** Moving on would give the trace back to the pool. */
  wouldSkip: boolean;
  /** Whether a change may be made. If not, it says why. */
  mayEdit: () => boolean;
  label: (label: LabelValue) => void;
  change: (change: Partial<LabelContent>, news: string) => void;
  undo: () => void;
  back: () => void;
  forward: () => void;
  open: (position: number) => void;
  tell: (news: string) => void;
}

interface Undo {
  assignment: Assignment;
  /** The label that an edit replaced, or that the trace was skipped. */
  before: LabelContent | "skip";
}

interface SessionParts {
  queue: AnnotationQueue;
  state: QueueState;
  study: StudyBrief;
  /** The instructions are in view, so the time is not the trace's. */
  isPaused: boolean;
}

export function useSession({ queue, state, study, isPaused }: SessionParts): Session {
  const { outbox, pending, trouble } = useOutbox();
  const [item, setItem] = useParam("item");
  const [position, setPosition] = useState<number | null>(null);
  const [isMoving, setIsMoving] = useState(item !== null);
  const [undos, setUndos] = useState<Undo[]>([]);
  const [news, tell] = useState("");

  /** The server knows whose an assignment is, so its subject needs no name. */
  function subjectOf({ id, position }: Assignment): Subject {
    return { traceId: id, annotator: "", queued: { study: study.id, position } };
  }

  function ownLabelOf(assignment: Assignment): LabelContent {
    return revisionsOf(pending, subjectOf(assignment)).at(-1) ?? assignment.own ?? NO_LABEL;
  }

  const held = state.held.flatMap((at) => state.loaded.get(at) ?? []);
  const waiting = held.filter((one) => !one.isSkipped && ownLabelOf(one).label === null);
  const [first] = waiting;
  // The outbox is read a moment after the first render, and may hold this trace's label.
  if (position === null && first && outbox && !isMoving) setPosition(first.position);

  const current = position === null ? undefined : state.loaded.get(position);
  const mine = current ? ownLabelOf(current) : NO_LABEL;
  const next = waiting.find((one) => one !== current)?.position ?? null;
  const last = Math.max(study.handedOut - 1, ...state.loaded.keys());
  const previous = position === null ? last : position - 1;
  const wouldSkip = current !== undefined && waiting.includes(current);

  const clock = useItemClock(isPaused ? undefined : current);
  useRenewal(queue, clock, !current && (state.othersHold || study.remaining > 0));

  async function open(wanted: number): Promise<void> {
    try {
      if (!state.loaded.has(wanted)) {
        setIsMoving(true);
        await queue.load(wanted);
      }
      setPosition(wanted);
    } catch (error) {
      tell(`That trace could not be opened. ${toFailure(error).message}`);
    }
    setIsMoving(false);
  }

  const openAddress = useEffectEvent(() => item !== null && open(Number(item) - 1));
  useEffect(() => void openAddress(), []);

  // The plain address is wherever the work goes on, so only a look back needs naming.
  const named = current && current !== first ? String(current.position + 1) : null;
  const keepInAddress = useEffectEvent(setItem);
  useEffect(() => {
    if (!isMoving && named !== item) keepInAddress(named);
  }, [isMoving, named, item]);

  function put(assignment: Assignment, change: Partial<LabelContent>): void {
    const seconds = Math.min(Math.round(clock.secondsOn(assignment.id) * 10) / 10, LONGEST_SECONDS);
    // A note can be saved as its trace leaves, after the server has answered for an earlier edit.
    const stored = queue.getState().loaded.get(assignment.position)?.own;
    outbox?.put(subjectOf(assignment), stored ?? undefined, change, seconds);
  }

  function mayEdit(): boolean {
    if (!study.isOpen) tell(CLOSED);
    return study.isOpen;
  }

  function change(changed: Partial<LabelContent>, said: string): void {
    if (!current || !mayEdit()) return;
    setUndos((earlier) => [...earlier, { assignment: current, before: contentOf(mine) }]);
    put(current, changed);
    tell(said);
  }

  function label(chosen: LabelValue): void {
    if (isMoving || !mayEdit()) return;
    change({ label: chosen }, `Last label: ${LABEL_TITLES[chosen]}.`);
    // A practice item stays for its feedback.
    if (!current?.isPractice) setPosition(next);
  }

  function undo(): void {
    const latest = undos.at(-1);
    if (!mayEdit() || !latest || isMoving) return;
    setUndos(undos.slice(0, -1));
    const { assignment, before } = latest;
    if (before === "skip") queue.unskip(assignment);
    else put(assignment, before);
    setPosition(assignment.position);
    tell(before === "skip" ? SKIP_UNDONE : "Undone.");
  }

  function back(): void {
    if (previous < 0 || isMoving) return;
    tell("Went back.");
    void open(previous);
  }

  function forward(): void {
    if (!current || isMoving) return;
    if (wouldSkip) {
      setUndos((earlier) => [...earlier, { assignment: current, before: "skip" }]);
      tell("Skipped.");
      queue.skip(current);
      setPosition(next);
      return;
    }
    tell("");
    if (current.position < last) void open(current.position + 1);
    else setPosition(next);
  }

  // The server's refusal to undo a skip comes after the key was answered.
  const isRefused = news === SKIP_UNDONE && current?.isSkipped === true;
  const refusal = study.isOpen ? SEAT_TAKEN : CLOSED;
  const uncounted = held.filter((one) => !one.isPractice && ownLabelOf(one).label !== null);
  return {
    current,
    mine,
    saveState: saveStateOf(current ? revisionsOf(pending, subjectOf(current)) : [], trouble),
    labelled: study.labelled + uncounted.length,
    total: study.labelled + Math.max(study.remaining, uncounted.length),
    news: isRefused ? refusal : news,
    isMoving,
    isReadOnly: !study.isOpen,
    canUndo: study.isOpen && undos.length > 0,
    canGoBack: previous >= 0,
    wouldSkip,
    mayEdit,
    label,
    change,
    undo,
    back,
    forward,
    open,
    tell,
  };
}
