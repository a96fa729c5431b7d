import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Judgement } from "#lib/schema/models/judge.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";

export type JudgementEntry = Extract<ArchiveEntry, { kind: "judgement" }>;

function keyOf(traceSeq: number, judge: string) {
  return { traceSeq_judge: { traceSeq, judge: plainText(judge) } };
}

/** A reply that held no label does not count. */
export async function hasLabelled(db: Db, traceSeq: number, judge: string): Promise<boolean> {
  const stored = await db.judgement.findUnique({ where: keyOf(traceSeq, judge) });
  return Boolean(stored?.label);
}

/** Resolves to whether it was taken. A judge's first label stands, or else its first reply. */
export async function saveJudgement(
  tx: Db,
  traceSeq: number,
  judgement: Judgement,
): Promise<boolean> {
  const { judge, label } = judgement;
  const where = keyOf(traceSeq, judge);
  const stored = await tx.judgement.findUnique({ where });
  if (stored && (stored.label !== null || label === null)) return false;
  const content = { label, contentJson: JSON.stringify(judgement) };
  const create = { ...where.traceSeq_judge, ...content };
  await tx.judgement.upsert({ where, create, update: content });
  return true;
}

export async function judgementsOf(db: Db, traceSeqs: number[]): Promise<JudgementEntry[]> {
  const stored = await db.judgement.findMany({
    where: { traceSeq: { in: traceSeqs } },
    include: { trace: { select: { id: true } } },
    orderBy: [{ traceSeq: "asc" }, { judge: "asc" }],
  });
  return stored.map(({ trace, contentJson }) => ({
    kind: "judgement",
    trace: trace.id,
    ...JSON.parse(contentJson),
  }));
}

/** Resolves to how many were taken. */
export async function restoreJudgements(tx: Db, entries: JudgementEntry[]): Promise<number> {
  let added = 0;
  for (const { kind: _kind, trace: id, ...judgement } of entries) {
    const trace = await tx.trace.findUnique({ where: { id }, select: { seq: true } });
    if (!trace) {
      throw new TomscopeError(
        "bad-file",
        `The archive has a judgement of ${id}, but no such trace.`,
      );
    }
    if (await saveJudgement(tx, trace.seq, judgement)) added += 1;
  }
  return added;
}
