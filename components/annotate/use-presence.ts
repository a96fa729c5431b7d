import { useEffect, useEffectEvent, useState } from "react";
import { recall, remember } from "#components/labels/browser-memory.ts";
import type { AnnotationQueue } from "#lib/client/annotation-queue.ts";
import { ItemClock } from "#lib/client/item-clock.ts";
import type { Assignment } from "#lib/schema/study/annotation.ts";

const ACTIVITY = ["keydown", "pointerdown", "pointermove", "wheel", "focusin"];
const RENEW_MS = 60_000;
const RETRY_MS = 4000;
/** An id and its seconds, so that a reload does not start the count again. */
const TIME_KEY = "tomscope.time-on-item";

function secondsBefore({ id, own }: Assignment): number {
  const [keptId, seconds] = recall(TIME_KEY)?.split(" ") ?? [];
  return Math.max(own?.seconds ?? 0, (keptId === id && Number(seconds)) || 0);
}

/** Runs for the assignment in view, while the page can be seen. */
export function useItemClock(assignment: Assignment | undefined): ItemClock {
  const [clock] = useState(() => new ItemClock(() => performance.now() / 1000));
  const id = assignment?.id ?? null;

  useEffect(() => {
    if (assignment) clock.raiseTo(assignment.id, secondsBefore(assignment));
  }, [clock, assignment]);

  useEffect(() => {
    function followVisibility(): void {
      clock.run(document.hidden ? null : id);
      if (document.hidden && id) remember(TIME_KEY, `${id} ${clock.secondsOn(id)}`);
    }
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    for (const name of ACTIVITY) window.addEventListener(name, () => clock.noteActivity(), options);
    document.addEventListener("visibilitychange", followVisibility, options);
    followVisibility();
    return () => listening.abort();
  }, [clock, id]);

  return clock;
}

/** Holds lapse once the person has left. While they wait for traces, the server is asked often. */
export function useRenewal(queue: AnnotationQueue, clock: ItemClock, isWaiting: boolean): void {
  const [renewed] = useState({ at: Date.now() });
  const renewIfDue = useEffectEvent(() => {
    if (document.hidden) return;
    const isDue = isWaiting || Date.now() - renewed.at > RENEW_MS;
    if (!queue.getState().failure && !(isDue && clock.isActive)) return;
    renewed.at = Date.now();
    void queue.fill();
  });

  useEffect(() => {
    const timer = setInterval(() => renewIfDue(), RETRY_MS);
    return () => clearInterval(timer);
  }, []);
}
