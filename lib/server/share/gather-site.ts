import { sumBy } from "#lib/lists/sums.ts";
import { recordFacets } from "#lib/query/traces/facets.ts";
import { METADATA_PREFIX, NO_FILTER, UNLABELLED } from "#lib/query/traces/filter.ts";
import { labelValues, toTraceEntry } from "#lib/query/traces/trace-entry.ts";
import { TraceIndex } from "#lib/query/traces/trace-index.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import type { Run } from "#lib/schema/run.ts";
import type { ShareRequest } from "#lib/schema/share/share.ts";
import type { IndexedTrace, PartName, SiteManifest, TraceText } from "#lib/schema/share/site.ts";
import type { TraceEntry, TraceRecord } from "#lib/schema/trace.ts";
import { recordsOf } from "#lib/server/exports/export-store.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Db } from "#lib/server/store/store.ts";
import { readTracesBySeq, toRecord } from "#lib/server/traces/stored-trace.ts";
import { formatCount } from "#lib/text/wording.ts";
import { itemKey, storyKey } from "#lib/trace/item-keys.ts";
import { reasoningWords } from "#lib/trace/words.ts";
import { isPrivateColumn } from "./field-names.ts";
import type { SharePlan } from "./plan-share.ts";
import { scrubbed } from "./scrub.ts";

export interface Site {
  manifest: SiteManifest;
  traces: number;
  /** Each as JSON. They can be gone through more than once. */
  parts(): Iterable<[name: PartName, json: string]>;
}

/** Numbers things from 1, in the order in which they are first met. */
function numberer(): (key: string) => number {
  const numbers = new Map<string, number>();
  return (key) => {
    if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
    return numbers.get(key) as number;
  };
}

async function* chosenRecords(db: Db, plan: SharePlan): AsyncIterable<TraceRecord> {
  for (const run of plan.runs) {
    if (!plan.wholeRuns.has(run.id)) {
      yield* (await readTracesBySeq(db, plan.singles.get(run.id) ?? [])).map(toRecord);
      continue;
    }
    // A judge's label goes nowhere without its agreement, which a copy cannot work out.
    for await (const { modelLabels: _labels, ...record } of recordsOf(db, [run])) yield record;
  }
}

function indexed(record: TraceRecord, numberOf: (key: string) => number): IndexedTrace {
  const entry = toTraceEntry({
    ...record,
    output: record.output ?? "",
    outcome: record.outcome ?? "ungraded",
    verdict: record.verdict ?? "unchecked",
    words: reasoningWords(record),
  });
  const labels = new Set<string>(labelValues(record.labels));
  if (labels.size === 0) labels.add(UNLABELLED);
  const story = storyKey(record.story);
  return {
    entry,
    facets: [
      ["run", record.run.id],
      ["outcome", entry.outcome],
      ...Array.from(labels, (label): [string, string] => ["label", label]),
      ...recordFacets(record),
    ],
    item: numberOf(itemKey(record, story)),
    story: numberOf(story),
    hasDerived: record.derivedAnswer !== null,
  };
}

function publicRun(run: Run, request: ShareRequest): Run {
  const slices = run.summary.slices.filter(
    ({ key }) => !isPrivateColumn(key.replace(METADATA_PREFIX, ""), request),
  );
  const summary = { ...run.summary, slices };
  return scrubbed({ ...run, summary, file: null, job: null, archived: false });
}

function describe(entries: TraceEntry[]): string {
  const [only, ...others] = entries;
  const checked = "checked against what the story's characters really saw";
  if (!only) return "Figures on how language models reason about other minds.";
  if (others.length === 0) return `The reasoning of ${only.run.name}, ${checked}.`;
  return `${formatCount(entries.length)} outputs of language models, each ${checked}.`;
}

function manifestOf(plan: SharePlan, request: ShareRequest, entries: TraceEntry[]): SiteManifest {
  const rewarded = plan.runs.flatMap(({ id, settings }) => {
    const trained = settings?.facts?.trained;
    return trained?.checkerWasReward ? [[id, trained.name]] : [];
  });
  const isLone = plan.home === "/runs" && entries.length === 1;
  const { title, credits } = plan.preview;
  return {
    ...scrubbed({ title, credits, rewarded: Object.fromEntries(rewarded) }),
    description: describe(entries),
    home: isLone ? `/traces/${entries[0]?.id}` : plan.home,
    url: request.url?.replace(/(?<!\/|\.html)$/, "/") ?? null,
    pages: plan.pages,
    tours: plan.tours.map(({ id, title, stops, createdAt }) => ({
      id,
      createdAt,
      title: scrubbed(title),
      stops: stops.map(({ view, caption }) => ({ view, caption: scrubbed(caption) })),
    })),
    model: null,
  };
}

/** Reads and checks all that was chosen. Nothing reaches a copy but through here. */
export async function gatherSite(
  db: Db,
  plan: SharePlan,
  request: ShareRequest,
  { signal, onProgress }: WorkHooks,
): Promise<Site> {
  const [annotatorNumber, keyNumber] = [numberer(), numberer()];
  const publicLabel = (label: LabelRevision): LabelRevision => ({
    ...label,
    annotator: request.names ? label.annotator : `Annotator ${annotatorNumber(label.annotator)}`,
    note: request.notes ? label.note : null,
  });

  const total = sumBy(plan.preview.runs, (run) => run.traces);
  const records = new Map<string, string>();
  const traces: IndexedTrace[] = [];
  const texts: TraceText[] = [];
  for await (const stored of chosenRecords(db, plan)) {
    signal.throwIfAborted();
    const columns = Object.entries(stored.metadata);
    const metadata = Object.fromEntries(
      columns.filter(([name]) => !isPrivateColumn(name, request)),
    );
    const record = scrubbed({ ...stored, metadata, labels: stored.labels.map(publicLabel) });
    const { story, question, calls } = record;
    records.set(record.id, JSON.stringify(record));
    traces.push(indexed(record, keyNumber));
    texts.push({ story, question, outputs: calls.map(({ output }) => output) });
    onProgress({ activity: "Checking", done: traces.length, total, unit: "traces" });
  }

  const figures = new Map<string, string>();
  for (const recorded of plan.figures) {
    for await (const [key, reply] of recorded()) {
      signal.throwIfAborted();
      figures.set(key, JSON.stringify(scrubbed(reply)));
    }
  }

  const runs = plan.runs.map((run) => publicRun(run, request));
  const listed = { traces, runs: runs.map(({ id, name, dataset }) => ({ id, name, dataset })) };
  const index = new TraceIndex(listed);
  const start = { page: index.list(NO_FILTER), facets: index.facets(NO_FILTER) };

  function* parts(): Iterable<[PartName, string]> {
    yield ["runs", JSON.stringify(runs.filter(({ id }) => plan.wholeRuns.has(id)))];
    yield ["start", JSON.stringify(start)];
    yield ["index", JSON.stringify(listed)];
    yield ["texts", JSON.stringify(texts)];
    const numbered = [...figures.keys()].map((key, number) => [key, number]);
    yield ["figures", JSON.stringify(Object.fromEntries(numbered))];
    for (const [number, json] of [...figures.values()].entries()) yield [`figures/${number}`, json];
    for (const [id, record] of records) {
      const context = JSON.stringify(index.context(id, NO_FILTER));
      yield [`traces/${id}`, `{"record":${record},"context":${context}}`];
    }
  }

  const entries = traces.map(({ entry }) => entry);
  return { manifest: manifestOf(plan, request, entries), traces: traces.length, parts };
}
