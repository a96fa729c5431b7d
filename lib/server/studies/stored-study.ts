import { TomscopeError } from "#lib/schema/errors.ts";
import type { Study, StudyRequest } from "#lib/schema/study/study.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Study as StoredStudy } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";

/** What `contentJson` holds. Once the sample is drawn, only the name and instructions can change. */
export type StudyContent = StudyRequest & Pick<Study, "drawn" | "runs">;

/** A study without its progress, which takes a count of all its assignments. */
export type StudySetup = Omit<Study, "progress">;

function toSetup({ id, isOpen, createdAt, contentJson }: StoredStudy): StudySetup {
  const content: StudyContent = JSON.parse(contentJson);
  return { id, ...content, isOpen, createdAt: createdAt.toISOString() };
}

export async function findSetup(db: Db, id: string): Promise<StudySetup> {
  const stored = await db.study.findUnique({ where: { id: plainText(id) } });
  if (!stored) throw new TomscopeError("not-found", `There is no study "${id}" in this store.`);
  return toSetup(stored);
}

/** Newest first. With ids, only those. */
export async function listSetups(db: Db, ids?: string[]): Promise<StudySetup[]> {
  const stored = await db.study.findMany({
    where: { id: ids && { in: ids } },
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
  });
  return stored.map(toSetup);
}

export type ItemCounts = Record<"all" | "doubtful" | "finished" | "labels", number>;

/** A late label is kept, but one beyond a trace's overlap brings the study no nearer its end. */
export async function countItems(db: Db, { id, overlap }: StudySetup): Promise<ItemCounts> {
  const [counts] = await db.$queryRaw<[Record<keyof ItemCounts, bigint | number>]>`
    SELECT count(*) AS "all",
      count(*) FILTER (WHERE kind = 'doubtful') AS doubtful,
      count(*) FILTER (WHERE given >= ${overlap}) AS finished,
      coalesce(sum(min(given, ${overlap})), 0) AS labels
    FROM (
      SELECT i.kind, count(a.id) AS given FROM StudyItem i
      LEFT JOIN Assignment a
        ON a.studyId = i.studyId AND a.traceSeq = i.traceSeq AND a.state = 'labelled'
      WHERE i.studyId = ${id} AND i.kind <> 'practice' GROUP BY i.traceSeq)`;
  return {
    all: Number(counts.all),
    doubtful: Number(counts.doubtful),
    finished: Number(counts.finished),
    labels: Number(counts.labels),
  };
}

export function withProgress(setup: StudySetup, { all, labels }: ItemCounts): Study {
  return { ...setup, progress: { labels, wanted: all * setup.overlap } };
}

export async function findStudy(db: Db, id: string): Promise<Study> {
  const setup = await findSetup(db, id);
  return withProgress(setup, await countItems(db, setup));
}

export async function listStudies(db: Db): Promise<Study[]> {
  const setups = await listSetups(db);
  return Promise.all(setups.map(async (setup) => withProgress(setup, await countItems(db, setup))));
}
