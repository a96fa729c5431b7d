import type { PersonProgress, StudyChange, StudyDetail } from "#lib/schema/study/study.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { countItems, findSetup, withProgress } from "./stored-study.ts";

type Counts = Record<"labelled" | "skipped" | "held" | "practised", bigint>;

async function progressByPerson(db: Db, studyId: string): Promise<PersonProgress[]> {
  const people = await db.$queryRaw<(Counts & { annotator: string })[]>`
    SELECT a.annotator,
      count(*) FILTER (WHERE i.kind <> 'practice' AND a.state = 'labelled') AS labelled,
      count(*) FILTER (WHERE i.kind <> 'practice' AND a.state = 'skipped') AS skipped,
      count(*) FILTER (
        WHERE i.kind <> 'practice' AND a.state = 'held' AND a.heldUntil > ${new Date()}) AS held,
      count(*) FILTER (WHERE i.kind = 'practice' AND a.state = 'labelled') AS practised
    FROM Assignment a JOIN StudyItem i ON i.studyId = a.studyId AND i.traceSeq = a.traceSeq
    WHERE a.studyId = ${studyId} GROUP BY a.annotator`;
  const latest = await db.labelRevision.groupBy({
    by: ["annotator"],
    where: { study: studyId, purpose: { not: "ruling" }, label: { not: null } },
    _max: { createdAt: true },
  });
  const lastAt = new Map(latest.map(({ annotator, _max }) => [annotator, _max.createdAt]));
  return people
    .map(({ annotator, labelled, skipped, held, practised }) => ({
      annotator,
      labelled: Number(labelled),
      skipped: Number(skipped),
      held: Number(held),
      practised: Number(practised),
      lastLabelAt: lastAt.get(annotator)?.toISOString() ?? null,
    }))
    .sort((a, b) => compareNaturally(a.annotator, b.annotator));
}

export async function getStudyDetail(db: Db, id: string): Promise<StudyDetail> {
  const setup = await findSetup(db, id);
  const counts = await countItems(db, setup);
  const { labels: _labels, ...traces } = counts;
  return { ...withProgress(setup, counts), traces, people: await progressByPerson(db, id) };
}

export async function changeStudy(
  store: Store,
  id: string,
  change: StudyChange,
): Promise<StudyDetail> {
  await store.write(async (tx) => {
    const {
      id: _id,
      createdAt: _at,
      isOpen,
      ...content
    } = { ...(await findSetup(tx, id)), ...change };
    await tx.study.update({
      where: { id },
      data: { isOpen, contentJson: JSON.stringify(content) },
    });
  });
  return getStudyDetail(store.read, id);
}
