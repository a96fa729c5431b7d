import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Judgement } from "#lib/schema/models/judge.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";

export type JudgementEntry = Extract<ArchiveEntry, { kind: "judgement" }>;

export async function isJudged(db: Db, traceSeq: number, judge: string): Promise<boolean> {
  return (await db.judgement.count({ where: { traceSeq, judge: plainText(judge) } })) > 0;
}

/** Resolves to whether it was new. A judge's first word on a trace stands. */
export async function saveJudgement(
  tx: Db,
  traceSeq: number,
  judgement: Judgement,
): Promise<boolean> {
  const { judge, label } = judgement;
  if (await isJudged(tx, traceSeq, judge)) return false;
  const contentJson = JSON.stringify(judgement);
  await tx.judgement.create({ data: { traceSeq, judge: plainText(judge), label, contentJson } });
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

/** Resolves to how many were new. */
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
