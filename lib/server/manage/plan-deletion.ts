import { TomscopeError } from "#lib/schema/errors.ts";
import { isActive } from "#lib/schema/job.ts";
import type { Deletable, Deletion } from "#lib/schema/manage.ts";
import type { Named } from "#lib/schema/named.ts";
import { DEMO_PREFIX, DEMO_TOUR } from "#lib/schema/share/demo.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { listTours } from "#lib/server/share/tours.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findSetup, listSetups, type StudySetup } from "#lib/server/studies/stored-study.ts";
import { jobsOn } from "./dependent-jobs.ts";
import {
  belongsWith,
  type RunLinks,
  readRunLinks,
  type Tie,
  twinDatasetsOf,
  withRelated,
} from "./related-runs.ts";

export interface DeletionPlan {
  deletion: Deletion;
  /** Jobs that would have nothing left to take up. */
  jobs: string[];
}

const named = ({ id, name }: Named): Named => ({ id, name });
export const idsOf = (list: { id: string }[]): string[] => list.map(({ id }) => id);

/** A label that is taken back keeps its row, so the count never falls to hide a new one. */
async function countLabels(
  db: Db,
  where: Prisma.Sql,
): Promise<Pick<Deletion, "labels" | "people">> {
  const [counts] = await db.$queryRaw<[{ labels: bigint; people: bigint }]>`
    SELECT count(*) AS labels, count(DISTINCT l.annotator) AS people
    FROM LatestLabel l CROSS JOIN Trace t ON t.seq = l.traceSeq WHERE ${where}`;
  return { labels: Number(counts.labels), people: Number(counts.people) };
}

/** A story goes, and its given events with it, once no dataset or run is left that has it. */
async function countGivenEvents(db: Db, datasetIds: string[], runIds: string[]): Promise<number> {
  const datasets = listOf(datasetIds);
  const inRows = Prisma.sql`SELECT 1 FROM Item i CROSS JOIN DatasetRow r ON r.itemId = i.id
    JOIN Dataset d ON d.id = r.datasetId WHERE i.storyId = s.id AND NOT d.staged`;
  const [{ stories }] = await db.$queryRaw<[{ stories: bigint }]>`
    SELECT count(*) AS stories FROM Story s
    WHERE s.eventsAt IS NOT NULL AND s.eventsJson IS NOT NULL
      AND EXISTS (${inRows} AND d.id IN ${datasets})
      AND NOT EXISTS (${inRows} AND d.id NOT IN ${datasets})
      AND NOT EXISTS (SELECT 1 FROM Item i CROSS JOIN Trace t ON t.itemId = i.id
        JOIN Run r ON r.id = t.runId
        WHERE i.storyId = s.id AND NOT r.staged AND r.id NOT IN ${listOf(runIds)})`;
  return Number(stories);
}

/** Those that it was drawn from, and those of its practice items. */
async function runsOfStudy(db: Db, study: StudySetup): Promise<string[]> {
  const rows = await db.$queryRaw<{ runId: string }[]>`
    SELECT DISTINCT t.runId FROM StudyItem i CROSS JOIN Trace t ON t.seq = i.traceSeq
    WHERE i.studyId = ${study.id}`;
  return [...(study.runs ?? []), ...rows.map(({ runId }) => runId)];
}

/** The studies that lie wholly within the runs, and those that reach beyond them. */
async function studiesOn(db: Db, runIds: string[]): Promise<Record<"within" | "across", Named[]>> {
  const within: Named[] = [];
  const across: Named[] = [];
  for (const study of await listSetups(db)) {
    const goes = (await runsOfStudy(db, study)).map((id) => runIds.includes(id));
    if (goes.includes(true)) (goes.includes(false) ? across : within).push(named(study));
  }
  return { within, across };
}

/** An unfinished experiment still reads its producers' rules. A finished one has them in its prompts. */
async function deletionTie(db: Db): Promise<Tie> {
  const unfinished = idsOf(
    await db.job.findMany({ where: { kind: "transfer", status: { not: "done" } } }),
  );
  return (run, chosen) =>
    belongsWith(run, chosen) ||
    // Its adapter lies on the weights of its warm start.
    (chosen.training !== undefined && run.training?.settings.warmStart === chosen.training.id) ||
    (run.arm?.source?.id === chosen.id && unfinished.includes(run.arm.experiment.id));
}

function experimentsGivenRules(producers: string[], others: RunLinks[]): Named[] {
  const experiments = new Map<string, Named>();
  for (const { arm } of others) {
    if (!arm?.source || !producers.includes(arm.source.id)) continue;
    experiments.set(arm.experiment.id, arm.experiment);
  }
  return [...experiments.values()];
}

function describeObstacle(across: Named[], activeJob: string | undefined): string | null {
  if (across.length > 0) {
    const names = across.map(({ name }) => `"${name}"`).join(", ");
    const which = across.length === 1 ? `The study ${names} draws` : `The studies ${names} draw`;
    return `${which} on these traces and on other runs, and would give wrong rates without them. Archive this instead, or first delete ${across.length === 1 ? "that study" : "those studies"}.`;
  }
  if (activeJob === undefined) return null;
  return `The job "${activeJob}" is working on these traces. Stop it first, or wait.`;
}

async function planRuns(
  db: Db,
  isChosen: (run: RunLinks) => boolean,
  datasetIds: string[],
): Promise<DeletionPlan> {
  const all = await readRunLinks(db);
  const runs = withRelated(all, isChosen, await deletionTie(db));
  const ids = idsOf(runs);
  const datasets: Named[] = [];
  for (const id of new Set([...datasetIds, ...twinDatasetsOf(runs, all)])) {
    datasets.push(named(await findDataset(db, id)));
  }
  const [{ traces }] = await db.$queryRaw<[{ traces: bigint }]>`
    SELECT count(*) AS traces FROM Trace WHERE runId IN ${listOf(ids)}`;
  const { within, across } = await studiesOn(db, ids);
  const jobs = (await jobsOn(db, runs)).map(toJob);
  const others = all.filter((run) => !runs.includes(run));
  const deletion = {
    runs: runs.map(named),
    datasets,
    studies: within,
    trainings: [...new Set(runs.flatMap(({ training }) => training ?? []))].map(named),
    tours: [],
    traces: Number(traces),
    givenEvents: await countGivenEvents(db, idsOf(datasets), ids),
    ...(await countLabels(db, Prisma.sql`t.runId IN ${listOf(ids)}`)),
    keptExperiments: experimentsGivenRules(ids, others),
    obstacle: describeObstacle(across, jobs.find(isActive)?.title),
  };
  return { deletion, jobs: idsOf(jobs) };
}

async function planStudy(db: Db, id: string): Promise<DeletionPlan> {
  const studies = [named(await findSetup(db, id))];
  const labels = await countLabels(db, Prisma.sql`l.study = ${id}`);
  const nothingElse = {
    runs: [],
    datasets: [],
    trainings: [],
    tours: [],
    traces: 0,
    givenEvents: 0,
    keptExperiments: [],
    obstacle: null,
  };
  return { deletion: { ...nothingElse, studies, ...labels }, jobs: [] };
}

function isOn(run: RunLinks, datasetId: string): boolean {
  return run.datasetId === datasetId || run.training?.settings.dataset === datasetId;
}

/** A dataset stays if somebody has made a run of their own on it. */
async function planDemo(db: Db): Promise<DeletionPlan> {
  const isDemo = (run: RunLinks): boolean => run.origin === "demo";
  const all = await readRunLinks(db);
  const going = withRelated(all, isDemo, await deletionTie(db));
  const staying = all.filter((run) => !going.includes(run));
  const answered = all.filter(isDemo).map(({ datasetId }) => datasetId);
  const brought = await db.dataset.findMany({
    where: { staged: false, OR: [{ id: { in: answered } }, { id: { startsWith: DEMO_PREFIX } }] },
  });
  const datasets = idsOf(brought).filter((id) => !staying.some((run) => isOn(run, id)));
  const tours = (await listTours(db))
    .filter(({ id }) => id === DEMO_TOUR)
    .map(({ id, title }) => ({ id, name: title }));
  if (going.length + datasets.length + tours.length === 0) {
    throw new TomscopeError("not-found", "This store holds no demo.");
  }
  const { deletion, jobs } = await planRuns(db, isDemo, datasets);
  return { deletion: { ...deletion, tours }, jobs };
}

/** Both the question and the deletion itself are made from this. It changes nothing. */
export async function planDeletion(db: Db, kind: Deletable, id: string): Promise<DeletionPlan> {
  if (kind === "studies") return planStudy(db, id);
  if (kind === "demo") return planDemo(db);
  if (kind === "datasets") return planRuns(db, (run) => isOn(run, id), [id]);
  await getRun(db, id);
  return planRuns(db, (run) => run.id === id, []);
}

export async function previewDeletion(db: Db, kind: Deletable, id: string): Promise<Deletion> {
  return (await planDeletion(db, kind, id)).deletion;
}
