import { groupBy } from "#lib/lists/grouping.ts";
import { type JudgedTrace, settle } from "#lib/query/study/judged-trace.ts";
import { deciders, matchFirstError } from "#lib/query/study/step-labels.ts";
import { runTitle } from "#lib/query/traces/describe-facets.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { toRevision } from "#lib/server/labels/stored-revision.ts";
import type { Db } from "#lib/server/store/store.ts";
import { CLUSTER } from "#lib/server/traces/cluster-sql.ts";
import { readTracesBySeq, toRecord } from "#lib/server/traces/stored-trace.ts";

/** Few enough that checking them does not keep an annotator's request waiting. */
const RECORDS_PER_READ = 50;

export type StoredJudged = JudgedTrace & { seq: number };

type ItemRow = Pick<StoredJudged, "seq" | "id" | "story" | "kind" | "stratum" | "verdict"> & {
  runId: string;
};

export async function runTitles(db: Db): Promise<Map<string, string>> {
  const runs = await db.run.findMany({
    where: { staged: false },
    select: { id: true, name: true, dataset: { select: { name: true } } },
  });
  return new Map(runs.map((run) => [run.id, runTitle(run, runs)]));
}

/** The sample and then the doubtful traces, without practice items. No text is read. */
export async function judgedTraces(db: Db, studyId: string): Promise<StoredJudged[]> {
  const rows = await db.$queryRaw<ItemRow[]>`
    SELECT t.seq, t.id, t.runId, t.verdict, ${CLUSTER} AS story, kind, stratum
    FROM StudyItem
    JOIN Trace t ON t.seq = StudyItem.traceSeq
    JOIN Item i ON i.id = t.itemId
    JOIN Story s ON s.id = i.storyId
    WHERE studyId = ${studyId} AND kind <> 'practice'
    ORDER BY kind DESC, position`;
  const latest = await db.labelRevision.findMany({
    where: { latest: { study: studyId } },
    orderBy: { annotator: "asc" },
  });
  const byTrace = groupBy(latest, ({ traceSeq }) => traceSeq);
  const titles = await runTitles(db);

  return rows.map(({ runId, seq, ...row }) => ({
    ...row,
    ...settle((byTrace.get(Number(seq)) ?? []).map(toRevision)),
    seq: Number(seq),
    run: { id: runId, name: titles.get(runId) ?? runId },
    firstError: null,
  }));
}

/** Each trace with its checked record, a batch in memory at a time. */
export async function* withRecords(
  db: Db,
  traces: StoredJudged[],
): AsyncIterable<[StoredJudged, TraceRecord]> {
  for (let start = 0; start < traces.length; start += RECORDS_PER_READ) {
    const batch = traces.slice(start, start + RECORDS_PER_READ);
    const stored = await readTracesBySeq(
      db,
      batch.map(({ seq }) => seq),
    );
    for (const trace of batch) {
      const own = stored.find(({ seq }) => seq === trace.seq);
      if (own) yield [trace, toRecord(own)];
    }
  }
}

/** Steps are derived on reading, so only traces in which people marked a first error are read. */
export async function withFirstErrors(db: Db, traces: StoredJudged[]): Promise<StoredJudged[]> {
  const marked = traces.filter((trace) =>
    deciders(trace).some(({ marks }) => marks.some(({ kind }) => kind === "first-error")),
  );
  const matches = new Map<string, JudgedTrace["firstError"]>();
  for await (const [trace, record] of withRecords(db, marked)) {
    matches.set(trace.id, matchFirstError(trace, record));
  }
  return traces.map((trace) => ({ ...trace, firstError: matches.get(trace.id) ?? null }));
}
