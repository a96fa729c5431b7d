import { groupBy } from "#lib/lists/grouping.ts";
import { type Activity, studyResults } from "#lib/query/study/results.ts";
import { isSelected } from "#lib/query/study/selection.ts";
import type { StudyEntry, StudyResults, StudySelection } from "#lib/schema/study/study-results.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findSetup, type StudySetup } from "#lib/server/studies/stored-study.ts";
import { judgedTraces, runTitles, withFirstErrors } from "./judged-traces.ts";

async function firstTries(db: Db, study: StudySetup): Promise<Activity["practice"]> {
  const tries: Activity["practice"] = [];
  for (const item of study.practice) {
    const history = await db.labelRevision.findMany({
      where: {
        trace: { id: item.trace },
        study: study.id,
        purpose: "practice",
        label: { not: null },
      },
      orderBy: { seq: "asc" },
    });
    for (const [annotator, [first]] of groupBy(history, (revision) => revision.annotator)) {
      tries.push({ annotator, isRight: first?.label === item.label });
    }
  }
  return tries;
}

export async function getStudyResults(db: Db, id: string): Promise<StudyResults> {
  const study = await findSetup(db, id);
  const traces = await withFirstErrors(db, await judgedTraces(db, id));
  const skips = await db.assignment.findMany({
    where: { studyId: id, state: "skipped", item: { kind: { not: "practice" } } },
    select: { annotator: true },
  });
  const titles = await runTitles(db);
  const runs = (study.runs ?? []).map((run) => ({ id: run, name: titles.get(run) ?? run }));
  return studyResults({ ...study, runs }, traces, { practice: await firstTries(db, study), skips });
}

export async function listStudyTraces(
  db: Db,
  id: string,
  selection: StudySelection,
): Promise<StudyEntry[]> {
  await findSetup(db, id);
  const judged = await judgedTraces(db, id);
  const traces = selection.firstError ? await withFirstErrors(db, judged) : judged;
  return traces
    .filter((trace) => isSelected(trace, selection))
    .map(({ id, finalLabel, standing }) => ({ id, finalLabel, standing }));
}
