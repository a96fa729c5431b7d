import type { Page } from "#lib/schema/page.ts";
import type { RunHeading } from "#lib/schema/run.ts";
import type { IndexedTrace, SiteParts, TraceText } from "#lib/schema/share/site.ts";
import type { Facets, TraceContext, TraceEntry } from "#lib/schema/trace.ts";
import type { ComparedRun } from "../figures/compare.ts";
import { pageFrom } from "../paging.ts";
import type { ScoredTrace } from "../probes/scored-trace.ts";
import { conditionsOf } from "./conditions.ts";
import { describeFacets } from "./describe-facets.ts";
import { addCount, FAMILY_FACET, type FacetCounts, LINK_FACET } from "./facets.ts";
import type { TraceFilter } from "./filter.ts";
import { matchesSearch, mayMatchSearch, parseSearch } from "./search.ts";
import { excerptOf, MAX_SAME_ITEM, TRACES_PER_PAGE } from "./trace-entry.ts";

function facetOf({ facets }: IndexedTrace, facet: string): string | null {
  return facets.find(([key]) => key === facet)?.[1] ?? null;
}

function testOf(filter: TraceFilter, ignored?: string): (trace: IndexedTrace) => boolean {
  const conditions = conditionsOf(filter, ignored);
  return ({ facets }) =>
    conditions.every(
      ({ facet, values, isNegated }) =>
        facets.some(([key, value]) => key === facet && values.includes(value)) !== isNegated,
    );
}

/** The groups in which a trace finds its item's other answers, and its run's linked questions. */
function groupsOf(trace: IndexedTrace): { item: string; linked: string[] } {
  const run = trace.entry.run.id;
  const link = facetOf(trace, LINK_FACET);
  const ofScenario = link === null ? [] : [`${run} link ${link}`];
  return { item: `item ${trace.item}`, linked: [`${run} story ${trace.story}`, ...ofScenario] };
}

/** Answers questions about a static site's traces, as a server would from its store. */
export class TraceIndex {
  /** Needed only by a filter that has words. */
  texts: TraceText[] = [];
  private readonly places = new Map<string, number>();
  private readonly groups = new Map<string, number[]>();
  private lastSearch: { q: string; found: number[] } | null = null;
  private lastMatch: { filter: TraceFilter; found: number[] } | null = null;

  constructor(private readonly index: SiteParts["index"]) {
    for (const [place, trace] of index.traces.entries()) {
      this.places.set(trace.entry.id, place);
      const { item, linked } = groupsOf(trace);
      for (const key of [item, ...linked]) {
        const group = this.groups.get(key) ?? [];
        group.push(place);
        this.groups.set(key, group);
      }
    }
  }

  list(filter: TraceFilter, cursor?: string): Page<TraceEntry> {
    const page = pageFrom(this.matching(filter), { limit: TRACES_PER_PAGE, cursor });
    const terms = parseSearch(filter.q);
    const items = page.items.map((place) => {
      const text = terms.length > 0 && this.texts[place];
      const hit = text && excerptOf({ ...text, output: text.outputs.at(-1) ?? "" }, terms);
      return { ...this.at(place).entry, ...hit };
    });
    return { ...page, items };
  }

  facets(filter: TraceFilter): Facets {
    const counts: FacetCounts = new Map();
    const passes = testOf(filter);
    const passesBut = new Map(Object.keys(filter.facets).map((key) => [key, testOf(filter, key)]));
    for (const trace of this.search(filter.q).map((place) => this.at(place))) {
      const isMatch = passes(trace);
      for (const [key, value] of trace.facets) {
        if (isMatch || passesBut.get(key)?.(trace)) addCount(counts, key, value, 1);
      }
    }
    const facets = describeFacets(counts, filter, this.index.runs);
    return { total: this.matching(filter).length, facets };
  }

  /** `null` for a trace that is not here. */
  context(id: string, filter: TraceFilter): TraceContext | null {
    const place = this.places.get(id);
    if (place === undefined) return null;
    const found = this.matching(filter);
    const before = found[place] === place ? place : found.findLastIndex((one) => one < place) + 1;
    const isFound = found[before] === place;
    const idAt = (position: number): string | null =>
      found[position] === undefined ? null : this.at(found[position]).entry.id;
    const trace = this.at(place);
    const { item, linked } = groupsOf(trace);
    return {
      position: isFound ? before + 1 : null,
      total: found.length,
      previous: idAt(before - 1),
      next: idAt(isFound ? before + 1 : before),
      sameItem: this.members([item], (other) => other !== trace),
      linked: this.members(linked, (other) => other.item !== trace.item),
    };
  }

  compared(run: RunHeading): ComparedRun {
    const traces = this.ofRun(run.id).map((trace) => ({
      ...trace.entry,
      story: "",
      itemKey: String(trace.item),
      storyKey: String(trace.story),
      family: facetOf(trace, FAMILY_FACET),
      hasDerived: trace.hasDerived,
    }));
    return { run, traces };
  }

  scored(runId: string): ScoredTrace[] {
    return this.ofRun(runId).map(({ entry, story, item, facets }) => ({
      ...entry,
      runId,
      itemKey: String(item),
      storyKey: String(story),
      facets: Object.fromEntries(facets),
    }));
  }

  private at(place: number): IndexedTrace {
    return this.index.traces[place] as IndexedTrace;
  }

  private ofRun(id: string): IndexedTrace[] {
    return this.index.traces.filter(({ entry }) => entry.run.id === id);
  }

  private members(keys: string[], isKept: (trace: IndexedTrace) => boolean): TraceEntry[] {
    const places = new Set(keys.flatMap((key) => this.groups.get(key) ?? []));
    const traces = [...places].sort((a, b) => a - b).map((place) => this.at(place));
    return traces
      .filter(isKept)
      .slice(0, MAX_SAME_ITEM)
      .map(({ entry }) => entry);
  }

  private search(q: string): number[] {
    if (q === this.lastSearch?.q) return this.lastSearch.found;
    const terms = parseSearch(q);
    const found = [...this.index.traces.keys()].filter((place) => {
      const text = terms.length > 0 && this.texts[place];
      const searched = text ? [text.story, text.question, ...text.outputs].join("\n") : "";
      return mayMatchSearch(searched, terms) && matchesSearch(searched, q);
    });
    this.lastSearch = { q, found };
    return found;
  }

  private matching(filter: TraceFilter): number[] {
    if (filter === this.lastMatch?.filter) return this.lastMatch.found;
    const passes = testOf(filter);
    const found = this.search(filter.q).filter((place) => passes(this.at(place)));
    this.lastMatch = { filter, found };
    return found;
  }
}
