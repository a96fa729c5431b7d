import { useOutbox } from "#components/labels/use-outbox.ts";
import { noteSighting } from "#components/labels/verdict-sightings.ts";
import { useOwnersWorkbench, useViewerQuery } from "#components/providers/owner.ts";
import {
  type LabelContent,
  NO_LABEL,
  revisionsOf,
  type SaveState,
  saveStateOf,
} from "#lib/client/label-outbox.ts";
import { lastRuling, type Settlement, settle } from "#lib/query/study/judged-trace.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";

export interface Ruling {
  /** What was last ruled, stored or not. */
  content: LabelContent;
  saveState: SaveState;
  /** From what is stored alone. */
  settlement: Settlement;
  /** `null` for somebody who may not rule. */
  change: ((change: Partial<LabelContent>) => void) | null;
}

export function useRuling(study: string, trace: TraceRecord): Ruling {
  const { outbox, pending, trouble } = useOutbox();
  const mayRule = useOwnersWorkbench() !== null;
  const annotator = useViewerQuery().data?.annotator ?? "";
  const subject = { traceId: trace.id, annotator, queued: null, rulingIn: study };
  const revisions = trace.labels.filter((revision) => revision.study === study);
  const standing = lastRuling(revisions);
  const unsent = revisionsOf(pending, subject);

  function change(changed: Partial<LabelContent>): void {
    // The ruling that stands may be another owner's. This one follows its own author's last.
    const own = lastRuling(revisions.filter((revision) => revision.annotator === annotator));
    noteSighting(trace.id, own);
    outbox?.put(subject, standing && { ...standing, revisionId: own?.revisionId ?? null }, changed);
  }

  return {
    content: unsent.at(-1) ?? standing ?? NO_LABEL,
    saveState: saveStateOf(unsent, trouble),
    settlement: settle(revisions),
    change: mayRule ? change : null,
  };
}
