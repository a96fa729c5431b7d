// The one place where stored records become what an annotator is sent. Parsing drops every field
// that the blind schemas do not list, at any depth.

import type { LabelPurpose, LabelRevision } from "#lib/schema/label.ts";
import { Assignment, StudyBrief } from "#lib/schema/study/annotation.ts";
import { latestRevision, toRevision } from "#lib/server/labels/stored-revision.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findRecord } from "#lib/server/traces/stored-trace.ts";
import type { Standing } from "./pool.ts";
import type { StudySetup } from "./stored-study.ts";

export const WITH_ITEM = { item: { include: { trace: { select: { id: true } } } } } as const;
export type StoredAssignment = Prisma.AssignmentGetPayload<{ include: typeof WITH_ITEM }>;

export function purposeOf({ item }: StoredAssignment): LabelPurpose {
  return item.kind === "practice" ? "practice" : "label";
}

export function blindBrief(study: StudySetup, standing: Standing): StudyBrief {
  return StudyBrief.parse({ ...study, ...standing });
}

const Receipt = Assignment.pick({ own: true, feedback: true });

export function blindReceipt(
  study: StudySetup,
  { item }: StoredAssignment,
  own: LabelRevision | null,
): Pick<Assignment, "own" | "feedback"> {
  const practice = study.practice.find(({ trace }) => trace === item.trace.id);
  const feedback =
    practice && own?.label ? { label: practice.label, text: practice.feedback } : null;
  return Receipt.parse({ own, feedback });
}

export async function blindAssignment(
  db: Db,
  study: StudySetup,
  stored: StoredAssignment,
): Promise<Assignment> {
  const { id, position, annotator, traceSeq, state, item } = stored;
  const purpose = purposeOf(stored);
  const latest = await latestRevision(db, traceSeq, { annotator, study: study.id, purpose });
  const record = await findRecord(db, item.trace.id);
  const evidence = {
    convention: record.convention,
    answer: record.answer ?? (record.eventsFrom === "model" ? null : record.derivedAnswer),
    eventsFrom: record.eventsFrom,
    events: record.events && { ...record.events, proposal: null },
  };
  return Assignment.parse({
    id,
    position,
    trace: {
      ...record,
      outputs: record.calls.map(({ output }) => output),
      evidence: study.lanes ? evidence : null,
    },
    isPractice: purpose === "practice",
    isSkipped: state === "skipped",
    ...blindReceipt(study, stored, latest && toRevision(latest)),
  });
}
