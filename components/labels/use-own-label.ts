import {
  type LabelContent,
  NO_LABEL,
  revisionsOf,
  type SaveState,
  saveStateOf,
} from "#lib/client/label-outbox.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { useOutbox } from "./use-outbox.ts";
import { noteSighting } from "./verdict-sightings.ts";

export interface OwnLabel {
  /** What the annotator last said, stored or not. */
  mine: LabelContent;
  saveState: SaveState;
  others: LabelRevision[];
  change: (change: Partial<LabelContent>) => void;
}

function isBlank({ label, note, marks, tags }: LabelContent): boolean {
  return label === null && !note && marks.length === 0 && tags.length === 0;
}

export function useOwnLabel(trace: TraceRecord, annotator: string | null): OwnLabel {
  const { outbox, pending, trouble } = useOutbox();
  const subject = annotator === null ? null : { traceId: trace.id, annotator, queued: null };
  const stored = trace.labels.find(
    (revision) => revision.annotator === annotator && revision.study === null,
  );
  const unsent = subject ? revisionsOf(pending, subject) : [];

  return {
    mine: unsent.at(-1) ?? stored ?? NO_LABEL,
    saveState: saveStateOf(unsent, trouble),
    others: trace.labels.filter((revision) => revision !== stored && !isBlank(revision)),
    change: (change) => {
      if (!subject) return;
      noteSighting(trace.id, stored);
      outbox?.put(subject, stored, change);
    },
  };
}
