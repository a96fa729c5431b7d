import type { LabelRevision, LabelValue } from "#lib/schema/label.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { LabelRevision as StoredRevision } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";

export function toRevision(stored: StoredRevision): LabelRevision {
  const { note, marks }: Pick<LabelRevision, "note" | "marks"> = JSON.parse(stored.contentJson);
  return {
    annotator: stored.annotator,
    label: stored.label as LabelValue | null,
    note,
    marks,
    revisionId: stored.id,
    parent: stored.parent,
    study: stored.study,
    rubricVersion: stored.rubricVersion,
    verdictInView: stored.verdictInView,
    createdAt: stored.createdAt.toISOString(),
  };
}

export async function latestRevision(
  db: Db,
  traceSeq: number,
  annotator: string,
): Promise<StoredRevision | null> {
  const latest = await db.latestLabel.findUnique({
    where: { traceSeq_annotator: { traceSeq, annotator: plainText(annotator) } },
    include: { revision: true },
  });
  return latest?.revision ?? null;
}

/** Adds to a trace's history. Only a restored revision that is older than the latest is not it. */
export async function appendRevision(
  tx: Db,
  traceSeq: number,
  { revisionId, note, marks, ...revision }: LabelRevision,
  { isLatest }: { isLatest: boolean },
): Promise<void> {
  const annotator = plainText(revision.annotator);
  const contentJson = JSON.stringify({ note, marks });
  await tx.labelRevision.create({
    data: { ...revision, id: revisionId, traceSeq, annotator, contentJson },
  });
  if (!isLatest) return;
  const pointer = { label: revision.label, revisionId };
  await tx.latestLabel.upsert({
    where: { traceSeq_annotator: { traceSeq, annotator } },
    create: { traceSeq, annotator, ...pointer },
    update: pointer,
  });
}
