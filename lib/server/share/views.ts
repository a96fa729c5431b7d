import { keepsRun } from "#lib/query/only-runs.ts";
import { groupName, runsShownWith } from "#lib/query/run-groups.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { figureKey } from "#lib/schema/share/site.ts";
import { getDataset } from "#lib/server/datasets/datasets.ts";
import { getMethodResults } from "#lib/server/method-comparison/comparison-results.ts";
import { getRunTraceProbes, getTraceProbes } from "#lib/server/probes/trace-probe-results.ts";
import { getTraceTwins } from "#lib/server/probes/trace-twins.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import type { Db } from "#lib/server/store/store.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { findTrace, toEntry } from "#lib/server/traces/stored-trace.ts";
import { getCurves } from "#lib/server/training/views/curves.ts";
import { getFollowView } from "#lib/server/training/views/follow-view.ts";
import { getGroupView } from "#lib/server/training/views/group-view.ts";
import { findWatched } from "#lib/server/training/views/watched.ts";
import { getTransferResults } from "#lib/server/transfer/stored-transfer.ts";

/** A server's reply to one of a screen's calls, by `figureKey`. */
type Figure = [key: string, reply: unknown];

/** What a copy must hold to show one view. */
export interface Needs {
  title: string;
  runs?: string[];
  traces?: string[];
  /** Those that no run brings with it. */
  datasets?: string[];
  figures?: () => AsyncIterable<Figure>;
}

interface Asked {
  db: Db;
  id: string;
  params: URLSearchParams;
  leaveOut: string[];
}

const AUDIENCE = { isOwner: false };

function figureOf(call: string, id: string, reply: unknown): Needs["figures"] {
  return async function* () {
    yield [figureKey(call, [id]), reply];
  };
}

async function ofTrace({ db, id, params }: Asked): Promise<Needs> {
  const trace = await findTrace(db, id);
  const needs = { title: toEntry(trace).question, traces: [id] };
  if (params.get("probe") === "twins") {
    const { twins, run } = await getTraceTwins(db, id);
    const heading = run && { id: run.id, name: run.name, job: null };
    return {
      ...needs,
      traces: [id, ...twins.flatMap((twin) => twin.id ?? [])],
      figures: figureOf("getTraceTwins", id, { twins, run: heading }),
    };
  }
  if (params.get("probe") !== "reasoning") return needs;
  const ofRun = await getRunTraceProbes(db, trace.runId, AUDIENCE);
  async function* figures(): AsyncIterable<Figure> {
    yield [figureKey("getRunTraceProbes", [trace.runId]), ofRun];
    for (const one of probed) {
      yield [figureKey("getTraceProbes", [one]), await getTraceProbes(db, one, AUDIENCE)];
    }
  }
  const probed = [...new Set([id, ...ofRun.traces.map((one) => one.id)])];
  return { ...needs, traces: probed, figures };
}

async function ofRunsPage({ db, params, leaveOut }: Asked): Promise<Needs> {
  const dataset = params.get("dataset");
  const listed = (await listRuns(db)).filter(
    (run) =>
      (!run.archived || params.has("archived")) &&
      !leaveOut.includes(run.id) &&
      keepsRun(params, run.id),
  );
  const shown = dataset === null ? listed : runsShownWith(dataset, listed);
  const [first] = shown;
  if (!first) throw new TomscopeError("not-found", "There is no run to share.");
  const probes = listed.filter(({ settings }) => {
    const probed = settings?.probeOf;
    return probed?.trace === null && shown.some(({ id }) => id === probed.run);
  });
  const title = dataset === null ? "Runs" : `Runs on ${groupName(first)}`;
  return { title, runs: [...shown, ...probes].map(({ id }) => id) };
}

async function ofComparison({ db, params }: Asked): Promise<Needs> {
  const ids = params.getAll("run");
  if (ids.length === 0) throw new TomscopeError("not-found", "That comparison names no run.");
  const runs = await listRuns(db, ids);
  return { title: runs.map(({ name }) => name).join(" against "), runs: ids };
}

async function* trainingFigures(db: Db, id: string): AsyncIterable<Figure> {
  const curves = await getCurves(db, id);
  const training = curves.training && { ...curves.training, job: null };
  yield [figureKey("getCurves", [id]), { ...curves, training }];
  for (const { step } of curves.rollouts) {
    const widest = await getGroupView(db, id, { step });
    yield [figureKey("getGroup", [id, String(step), null]), widest];
    for (const { group } of widest.groups) {
      const view = await getGroupView(db, id, { step, group });
      yield [figureKey("getGroup", [id, String(step), group]), view];
    }
  }
  const first = await getFollowView(db, id);
  yield [figureKey("followQuestion", [id, null]), first];
  for (const { trace } of first.questions) {
    yield [figureKey("followQuestion", [id, trace]), await getFollowView(db, id, trace)];
  }
}

async function ofTraining({ db, id }: Asked): Promise<Needs> {
  const { name, training } = await findWatched(db, id);
  const runs = training ? [training.rolloutRun ?? [], training.validationRun].flat() : [id];
  return { title: name, runs, figures: () => trainingFigures(db, id) };
}

async function ofMethods({ db, id }: Asked): Promise<Needs> {
  const results = await getMethodResults(db, id);
  const trained = results.trained.map((arm) => ({
    ...arm,
    training: { ...arm.training, job: null },
  }));
  return {
    title: `Comparison of methods on ${results.settings.model}`,
    runs: results.tests.map(({ run }) => run),
    figures: figureOf("getMethodResults", id, { ...results, trained }),
  };
}

async function ofTransfer({ db, params }: Asked): Promise<Needs> {
  const results = await getTransferResults(db, params.get("experiment") ?? "");
  return {
    title: results.name,
    runs: results.arms.map(({ run }) => run),
    figures: figureOf("getTransfer", results.id, { ...results, job: null }),
  };
}

async function ofAudit({ db, params }: Asked): Promise<Needs> {
  const id = params.get("dataset");
  if (id === null) throw new TomscopeError("invalid-request", "Name one: /datasets?dataset=ID.");
  const dataset = await getDataset(db, id);
  const figures = figureOf("getDataset", dataset.id, { ...dataset, overlaps: [], proposing: null });
  return { title: dataset.name, datasets: [dataset.id], figures };
}

/** Only its rates go in: the other figures are about people. */
async function ofStudy({ db, id }: Asked): Promise<Needs> {
  const results = await getStudyResults(db, id);
  const rates = { ...results, agreement: [], annotators: [] };
  return { title: results.name, figures: figureOf("getStudyResults", id, rates) };
}

const VIEWS: [path: RegExp, needs: (asked: Asked) => Promise<Needs>][] = [
  [/^\/traces\/([\w-]+)$/, ofTrace],
  [/^\/runs$/, ofRunsPage],
  [/^\/compare$/, ofComparison],
  [/^\/training\/([\w-]+)$/, ofTraining],
  [/^\/training\/comparisons\/([\w-]+)$/, ofMethods],
  [/^\/rules\/transfer$/, ofTransfer],
  [/^\/datasets$/, ofAudit],
  [/^\/studies\/([\w-]+)\/results$/, ofStudy],
  [/^\/playground$/, async () => ({ title: "Playground" })],
];

export function pathOf(view: string): string {
  return new URL(view, "http://localhost").pathname;
}

export function needsOf(db: Db, view: string, leaveOut: string[]): Promise<Needs> {
  const { pathname, searchParams: params } = new URL(view, "http://localhost");
  for (const [path, needs] of VIEWS) {
    const found = path.exec(pathname);
    if (found) return needs({ db, id: found[1] ?? "", params, leaveOut });
  }
  const message = `${pathname} cannot be shared. Choose a trace, a comparison or a page with charts.`;
  return Promise.reject(new TomscopeError("invalid-request", message));
}
