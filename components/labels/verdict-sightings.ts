import { useLayoutEffect } from "react";
import type { LabelRevision } from "#lib/schema/label.ts";
import { recall, remember } from "./browser-memory.ts";

const STORAGE_PREFIX = "tomscope.sighted.";

/** Hiding a verdict does not undo having read it. */
const shownInThisTab = new Set<string>();

export function useVerdictSighting(traceId: string, isInView: boolean): void {
  useLayoutEffect(() => {
    if (isInView) shownInThisTab.add(traceId);
  }, [traceId, isInView]);
}

/** Whether the verdict had been shown when the trace's waiting label was made. */
export function wasSighted(traceId: string): boolean {
  const noted = recall(STORAGE_PREFIX + traceId);
  return noted === null ? shownInThisTab.has(traceId) : noted === "true";
}

/** Called as a label is made, since it may be sent much later and from another tab. */
export function noteSighting(traceId: string, earlier: LabelRevision | undefined): void {
  if (earlier?.verdictInView || wasSighted(traceId)) shownInThisTab.add(traceId);
  remember(STORAGE_PREFIX + traceId, String(shownInThisTab.has(traceId)));
}

export function forgetSighting(traceId: string): void {
  remember(STORAGE_PREFIX + traceId, null);
}
