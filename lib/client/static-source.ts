import { type ComparedRun, compareRuns } from "#lib/query/compare.ts";
import {
  addCount,
  describeFacets,
  type FacetCounts,
  familyOf,
  linkOf,
  recordFacets,
} from "#lib/query/facets.ts";
import {
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
  WITHOUT_RULE,
  withoutFacet,
} from "#lib/query/filter.ts";
import { pageFrom } from "#lib/query/paging.ts";
import { scoreRuns } from "#lib/query/probe-scores.ts";
import type { ScoredTrace } from "#lib/query/scored-trace.ts";
import { matchesSearch, parseSearch, searchedText } from "#lib/query/search.ts";
import {
  type ListedTrace,
  labelValues,
  MAX_SAME_ITEM,
  toTraceEntry,
} from "#lib/query/trace-entry.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Snapshot } from "#lib/schema/snapshot.ts";
import type { Facets, TraceContext, TraceRecord } from "#lib/schema/trace.ts";
import { oncePer } from "#lib/story/once-per.ts";
import { itemKey, storyKey } from "#lib/trace/item-keys.ts";
import { reasoningWords } from "#lib/trace/words.ts";
import { type DataSource, TRACES_PER_PAGE } from "./source.ts";

// Worked out once for each trace, since one may be megabytes long and every view asks.
const ownFacets = oncePer(recordFacets);
const keysOf = oncePer((trace: TraceRecord) => {
  const story = storyKey(trace.story);
  return { storyKey: story, itemKey: itemKey(trace, story) };
});
const wordsOf = oncePer(reasoningWords);

function listed(trace: TraceRecord): ListedTrace {
  return {
    ...trace,
    output: trace.output ?? "",
    outcome: trace.outcome ?? "ungraded",
    verdict: trace.verdict ?? "unchecked",
    words: wordsOf(trace),
  };
}

function facetsOf(trace: TraceRecord): [key: string, value: string][] {
  const labels = new Set<string>(labelValues(trace.labels));
  if (labels.size === 0) labels.add(UNLABELLED);
  return [
    ["run", trace.run.id],
    ["outcome", trace.outcome ?? "ungraded"],
    ...Array.from(labels, (label): [string, string] => ["label", label]),
    ...ownFacets(trace),
  ];
}

function scored(trace: TraceRecord): ScoredTrace {
  const { id, question, outcome } = listed(trace);
  const facets = Object.fromEntries(ownFacets(trace));
  return { id, runId: trace.run.id, storyKey: keysOf(trace).storyKey, question, outcome, facets };
}

function isLinked(trace: TraceRecord, other: TraceRecord): boolean {
  const link = linkOf(trace.metadata);
  const isSameScenario = link !== null && link === linkOf(other.metadata);
  return isSameScenario || keysOf(other).storyKey === keysOf(trace).storyKey;
}

function hasFacets(trace: TraceRecord, filter: TraceFilter): boolean {
  const own = facetsOf(trace);
  const has = (wanted: string, values: string[]): boolean =>
    own.some(([key, value]) => key === wanted && values.includes(value));
  return Object.entries(withoutFacet(filter, WITH_ARCHIVED).facets).every(([key, values]) =>
    key === WITHOUT_RULE ? !has("wrote", values) : has(key, values),
  );
}

/** Answers the screens' questions from a snapshot in memory, as a server would from its store. */
export function createStaticSource({ runs, traces }: Snapshot): DataSource {
  let lastSearch = { q: "", found: traces };

  function search(q: string): TraceRecord[] {
    if (q !== lastSearch.q) {
      lastSearch = { q, found: traces.filter((trace) => matchesSearch(searchedText(trace), q)) };
    }
    return lastSearch.found;
  }

  function matching(filter: TraceFilter): TraceRecord[] {
    return search(filter.q).filter((trace) => hasFacets(trace, filter));
  }

  function find(id: string): TraceRecord {
    const trace = traces.find((candidate) => candidate.id === id);
    if (!trace) throw new TomscopeError("not-found", "This copy does not hold that trace.");
    return trace;
  }

  function countFacets(filter: TraceFilter): Facets {
    const counts: FacetCounts = new Map();
    for (const trace of search(filter.q)) {
      const isMatch = hasFacets(trace, filter);
      for (const [key, value] of facetsOf(trace)) {
        const isAlternative = key in filter.facets && hasFacets(trace, withoutFacet(filter, key));
        if (isMatch || isAlternative) addCount(counts, key, value, 1);
      }
    }
    return { total: matching(filter).length, facets: describeFacets(counts, filter, runs) };
  }

  function contextOf(trace: TraceRecord, filter: TraceFilter): TraceContext {
    const found = new Set(matching(filter));
    const place = traces.indexOf(trace);
    const before = traces.slice(0, place).filter((other) => found.has(other));
    const key = keysOf(trace).itemKey;
    return {
      position: found.has(trace) ? before.length + 1 : null,
      total: found.size,
      previous: before.at(-1)?.id ?? null,
      next: traces.slice(place + 1).find((other) => found.has(other))?.id ?? null,
      sameItem: traces
        .filter((other) => other !== trace && keysOf(other).itemKey === key)
        .slice(0, MAX_SAME_ITEM)
        .map((other) => toTraceEntry(listed(other))),
      linked: traces
        .filter((other) => other.run.id === trace.run.id && isLinked(trace, other))
        .filter((other) => keysOf(other).itemKey !== key)
        .slice(0, MAX_SAME_ITEM)
        .map((other) => toTraceEntry(listed(other))),
    };
  }

  function compared(id: string): ComparedRun {
    const run = runs.find((candidate) => candidate.id === id);
    if (!run) throw new TomscopeError("not-found", "This copy does not hold that run.");
    const own = traces.filter((trace) => trace.run.id === id);
    const keyed = own.map((trace) => ({
      ...listed(trace),
      ...keysOf(trace),
      family: familyOf(trace.metadata),
      hasDerived: trace.derivedAnswer !== null,
    }));
    return { run, traces: keyed };
  }

  return {
    listRuns: async () => runs,
    listTraces: async (filter, cursor) => {
      const page = pageFrom(matching(filter), { limit: TRACES_PER_PAGE, cursor });
      const terms = parseSearch(filter.q);
      return { ...page, items: page.items.map((trace) => toTraceEntry(listed(trace), terms)) };
    },
    getFacets: async (filter) => countFacets(filter),
    getTrace: async (id) => find(id),
    getTraceContext: async (id, filter) => contextOf(find(id), filter),
    compareRuns: async (ids) => compareRuns(ids.map(compared)),
    getProbeScores: (ids) =>
      scoreRuns(ids, runs, async ({ id }) => traces.filter(({ run }) => run.id === id).map(scored)),
    workbench: null,
  };
}
