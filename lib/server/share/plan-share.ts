import { sumBy } from "#lib/lists/sums.ts";
import { bareView } from "#lib/query/traces/bare-view.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { Run } from "#lib/schema/run.ts";
import {
  MOST_SHARED_TRACES,
  type SharePreview,
  type ShareRequest,
} from "#lib/schema/share/share.ts";
import type { Tour } from "#lib/schema/share/tour.ts";
import { termsOf } from "#lib/server/datasets/stored-dataset.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";
import { formatCount } from "#lib/text/wording.ts";
import { findTour, listTours } from "./tours.ts";
import { type Needs, needsOf, pathOf } from "./views.ts";

/** Exactly what goes into a copy. */
export interface SharePlan {
  preview: SharePreview;
  home: string;
  pages: string[];
  /** Every run that has a trace in the copy. */
  runs: Run[];
  wholeRuns: Set<string>;
  /** By run, the traces that go in without the rest of it. */
  singles: Map<string, number[]>;
  tours: Tour[];
  figures: NonNullable<Needs["figures"]>[];
}

/** A stop whose trace has been deleted should not cost the speaker the rest of the tour. */
async function withoutLostStops(
  tour: Tour,
  need: (view: string) => Promise<void>,
  warnings: string[],
): Promise<Tour> {
  const stops: Tour["stops"] = [];
  for (const [index, stop] of tour.stops.entries()) {
    try {
      const view = bareView(stop.view);
      await need(view);
      stops.push({ ...stop, view });
    } catch (error) {
      if (!isTomscopeError(error)) throw error;
      warnings.push(`Stop ${index + 1} of "${tour.title}" is left out. ${error.message}`);
    }
  }
  return { ...tour, stops };
}

async function singlesByRun(db: Db, ids: string[]): Promise<Map<string, number[]>> {
  const traces = await db.$queryRaw<{ runId: string; seq: number | bigint }[]>`
    SELECT runId, seq FROM Trace WHERE id IN ${listOf(ids)}`;
  const singles = new Map<string, number[]>();
  for (const { runId, seq } of traces) {
    singles.set(runId, [...(singles.get(runId) ?? []), Number(seq)]);
  }
  return singles;
}

/** Counted anew, since the summary of a run that is being written lags behind it. */
async function countsByRun(db: Db, runs: Set<string>): Promise<Map<string, number>> {
  const where = { runId: { in: [...runs] } };
  const groups = await db.trace.groupBy({ by: ["runId"], where, _count: true });
  return new Map(groups.map(({ runId, _count }) => [runId, _count]));
}

function titleOfRuns(runs: Run[]): string {
  const [only, ...others] = runs;
  if (only && others.length === 0) return `${only.name} on ${only.dataset.name}`;
  const datasets = new Set(runs.map(({ dataset }) => dataset.name));
  return `${runs.length} runs on ${datasets.size > 1 ? `${datasets.size} datasets` : [...datasets]}`;
}

function refuseSize({ runs }: SharePreview, hasFigures: boolean): void {
  const traces = sumBy(runs, (run) => run.traces);
  if (traces === 0 && !hasFigures) {
    throw new TomscopeError("not-found", "There is no trace to share.");
  }
  if (traces <= MOST_SHARED_TRACES) return;
  const [count, most] = [traces, MOST_SHARED_TRACES].map(formatCount);
  const message = `That is ${count} traces, and a copy holds ${most}. Choose fewer runs.`;
  throw new TomscopeError("too-large", message);
}

export async function planShare(db: Db, request: ShareRequest): Promise<SharePlan> {
  const { leaveOut } = request;
  // A mistyped id would otherwise let its run in.
  if (leaveOut.length > 0) await listRuns(db, leaveOut);
  const views = request.views.map(bareView);
  const isEverything = request.runs.length + views.length + request.tours.length === 0;
  const needs = new Map<string, Needs>();
  const warnings: string[] = [];

  async function need(view: string): Promise<void> {
    if (!needs.has(view)) needs.set(view, await needsOf(db, view, leaveOut));
  }

  for (const view of views) await need(view);
  const tours: Tour[] = [];
  const chosenTours = await Promise.all(request.tours.map((id) => findTour(db, id)));
  const empty = chosenTours.find(({ stops }) => stops.length === 0);
  if (empty) throw new TomscopeError("not-found", `The tour "${empty.title}" has no stops yet.`);
  for (const tour of isEverything ? await listTours(db) : chosenTours) {
    tours.push(await withoutLostStops(tour, need, warnings));
  }

  const named = isEverything || request.runs.length > 0 ? await listRuns(db, request.runs) : [];
  const all = [...needs.values()];
  const isWanted = (run: Run): boolean => !run.archived && !leaveOut.includes(run.id);
  const wholeRuns = new Set([
    ...named.filter((run) => !isEverything || isWanted(run)).map(({ id }) => id),
    ...all.flatMap(({ runs = [] }) => runs),
  ]);
  const singles = await singlesByRun(
    db,
    all.flatMap(({ traces = [] }) => traces),
  );
  const runs = (await listRuns(db)).filter(({ id }) => wholeRuns.has(id) || singles.has(id));

  const needed = new Set([
    ...request.runs,
    ...singles.keys(),
    ...[...needs].flatMap(([view, { runs = [] }]) => (pathOf(view) === "/runs" ? [] : runs)),
  ]);
  const kept = leaveOut.find((id) => needed.has(id));
  if (kept !== undefined) {
    throw new TomscopeError("conflict", `Run ${kept} cannot be left out: a chosen view shows it.`);
  }

  const datasetIds = [
    ...runs.map(({ dataset }) => dataset.id),
    ...all.flatMap(({ datasets = [] }) => datasets),
  ];
  const datasets = await db.dataset.findMany({ where: { id: { in: [...new Set(datasetIds)] } } });
  const credits = datasets.map((dataset) => ({ dataset: dataset.name, ...termsOf(dataset) }));
  for (const { dataset } of credits.filter(({ republishing }) => republishing === "forbidden")) {
    warnings.push(`The authors of "${dataset}" do not allow republishing it. Keep this private.`);
  }

  const counts = await countsByRun(db, wholeRuns);
  const [view] = views;
  const tour = named.length === 0 ? tours[0] : undefined;
  const preview = {
    title: request.title ?? (view && needs.get(view)?.title) ?? tour?.title ?? titleOfRuns(runs),
    runs: runs.map(({ id, name }) => {
      const isWhole = wholeRuns.has(id);
      return {
        id,
        name,
        isWhole,
        isOptional: !needed.has(id),
        traces: counts.get(id) ?? singles.get(id)?.length ?? 0,
      };
    }),
    credits,
    warnings,
  };
  refuseSize(preview, needs.size > 0);
  const pages = [
    ...(wholeRuns.size > 0 ? ["/runs", "/compare"] : []),
    ...(runs.length > 0 ? ["/traces"] : []),
    ...(tours.length > 0 ? ["/tours"] : []),
    // A dataset's links lead to its rows, which a copy does not hold.
    ...[...needs.keys()].map(pathOf).filter((path) => !/^\/(traces|datasets)\b/.test(path)),
  ];
  return {
    preview,
    home: view ?? (tour ? `/present?tour=${tour.id}` : "/runs"),
    pages: [...new Set([...pages, "/present", "/playground"])],
    runs,
    wholeRuns,
    singles,
    tours,
    figures: all.flatMap(({ figures }) => figures ?? []),
  };
}
