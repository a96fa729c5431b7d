import type { LabelPurpose, LabelRevision, LabelValue } from "#lib/schema/label.ts";
import { insertRows, listOf, plainText } from "#lib/server/store/bulk.ts";
import type { LabelRevision as StoredRevision } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";

export function toRevision(stored: StoredRevision): LabelRevision {
  const { note, marks, tags = [], seconds = null } = JSON.parse(stored.contentJson);
  return {
    annotator: stored.annotator,
    label: stored.label as LabelValue | null,
    note,
    marks,
    tags,
    seconds,
    purpose: stored.purpose as LabelPurpose,
    revisionId: stored.id,
    parent: stored.parent,
    study: stored.study,
    rubricVersion: stored.rubricVersion,
    verdictInView: stored.verdictInView,
    createdAt: stored.createdAt.toISOString(),
  };
}

/** One line of a trace's history: a person's, within a study or outside any. */
export type Thread = Pick<LabelRevision, "annotator" | "study" | "purpose">;

function keyOf(traceSeq: number, { annotator, study, purpose }: Thread) {
  return { traceSeq, annotator: plainText(annotator), study: study ?? "", purpose };
}

export async function latestRevision(
  db: Db,
  traceSeq: number,
  thread: Thread,
): Promise<StoredRevision | null> {
  const latest = await db.latestLabel.findUnique({
    where: { traceSeq_annotator_study_purpose: keyOf(traceSeq, thread) },
    include: { revision: true },
  });
  return latest?.revision ?? null;
}

function toStored(
  traceSeq: number,
  { revisionId, note, marks, tags, seconds, ...revision }: LabelRevision,
) {
  const annotator = plainText(revision.annotator);
  const contentJson = JSON.stringify({ note, marks, tags, seconds });
  return { ...revision, id: revisionId, traceSeq, annotator, contentJson };
}

/** Adds to a trace's history, as the latest of its thread. */
export async function appendRevision(
  tx: Db,
  traceSeq: number,
  revision: LabelRevision,
): Promise<void> {
  await tx.labelRevision.create({ data: toStored(traceSeq, revision) });
  const pointer = { label: revision.label, revisionId: revision.revisionId };
  await tx.latestLabel.upsert({
    where: { traceSeq_annotator_study_purpose: keyOf(traceSeq, revision) },
    create: { ...keyOf(traceSeq, revision), ...pointer },
    update: pointer,
  });
}

type ThreadKey = ReturnType<typeof keyOf>;
type Head = ThreadKey & { revisionId: string; createdAt: string | Date };

function threadId({ traceSeq, annotator, study, purpose }: ThreadKey): string {
  return JSON.stringify([Number(traceSeq), annotator, study, purpose]);
}

/** Adds revisions that are new to the store. Where two stores both changed a label, the later stands. */
export async function restoreRevisions(
  tx: Db,
  restored: { traceSeq: number; revision: LabelRevision }[],
): Promise<void> {
  const stored = await tx.$queryRaw<Head[]>`
    SELECT l.traceSeq, l.annotator, l.study, l.purpose, l.revisionId, r.createdAt
    FROM LatestLabel l JOIN LabelRevision r ON r.id = l.revisionId
    WHERE l.traceSeq IN ${listOf(restored.map(({ traceSeq }) => traceSeq))}`;
  const heads = new Map(stored.map((head) => [threadId(head), head]));
  const pointers = new Map<string, ThreadKey & Pick<LabelRevision, "label" | "revisionId">>();
  for (const { traceSeq, revision } of restored) {
    const { revisionId, parent, label, createdAt } = revision;
    const key = keyOf(traceSeq, revision);
    const thread = threadId(key);
    const head = heads.get(thread);
    if (head && head.revisionId !== parent && new Date(head.createdAt) > new Date(createdAt))
      continue;
    heads.set(thread, { ...key, revisionId, createdAt });
    pointers.set(thread, { ...key, label, revisionId });
  }
  const replaced = stored
    .filter((head) => pointers.has(threadId(head)))
    .map((head) => head.revisionId);
  const data = restored.map(({ traceSeq, revision }) => toStored(traceSeq, revision));
  await tx.labelRevision.createMany({ data });
  await tx.$executeRaw`DELETE FROM LatestLabel WHERE revisionId IN ${listOf(replaced)}`;
  await insertRows(tx, "LatestLabel", [...pointers.values()]);
}
