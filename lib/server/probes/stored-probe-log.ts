import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ProbeLog, Subject } from "#lib/schema/probes/trace-probes.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";

export type ProbeLogEntry = Extract<ArchiveEntry, { kind: "trace-probes" }>;

/** An endpoint names its revision only once it has answered, so that cannot be part of the key. */
export function subjectKey({ facts, method, isStandIn }: Subject): string {
  const revision = facts.backend === "onnx" ? facts.revision : null;
  return contentId(facts.model, revision, facts.precision, method, isStandIn);
}

export async function findLog(
  db: Db,
  traceSeq: number,
  subject: Subject,
): Promise<ProbeLog | null> {
  const stored = await db.traceProbeLog.findFirst({
    where: { traceSeq, subject: subjectKey(subject) },
  });
  return stored && JSON.parse(stored.contentJson);
}

export async function saveLog(
  tx: Db,
  traceSeq: number,
  log: ProbeLog,
  updatedAt = new Date(),
): Promise<void> {
  const key = { traceSeq, subject: subjectKey(log.subject) };
  const data = { contentJson: JSON.stringify(log), updatedAt };
  await tx.traceProbeLog.upsert({
    where: { traceSeq_subject: key },
    create: { ...key, ...data },
    update: data,
  });
}

export async function* probeLogEntries(db: Db, runId: string): AsyncIterable<ProbeLogEntry> {
  const traces = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM Trace WHERE seq IN (SELECT traceSeq FROM TraceProbeLog) AND runId = ${runId}
    ORDER BY seq`;
  for (const { id } of traces) {
    const logs = await db.traceProbeLog.findMany({
      where: { trace: { id } },
      orderBy: { subject: "asc" },
    });
    for (const { updatedAt, contentJson } of logs) {
      const log: ProbeLog = JSON.parse(contentJson);
      yield { kind: "trace-probes", trace: id, updatedAt: updatedAt.toISOString(), log };
    }
  }
}

/** Resolves to how many were new. Where both stores probed a trace, the fuller log stands. */
export async function restoreProbeLogs(tx: Db, entries: ProbeLogEntry[]): Promise<number> {
  let added = 0;
  for (const { trace: id, log, updatedAt } of entries) {
    const trace = await tx.trace.findUnique({ where: { id }, select: { seq: true } });
    if (!trace) {
      throw new TomscopeError("bad-file", `The archive has probes of ${id}, but no such trace.`);
    }
    const stored = await findLog(tx, trace.seq, log.subject);
    if (stored && stored.trials.length >= log.trials.length) continue;
    await saveLog(tx, trace.seq, log, new Date(updatedAt));
    added += 1;
  }
  return added;
}
