import type { Metadata } from "#lib/schema/item.ts";
import type { Outcome } from "#lib/schema/record.ts";
import type { RunSummary, Slice } from "#lib/schema/run.ts";
import { median } from "#lib/stats/median.ts";
import { RateTally } from "#lib/stats/rate.ts";
import { compareNaturally, MAX_FACET_VALUES, metadataFacets } from "./facets.ts";
import { METADATA_PREFIX } from "./filter.ts";

/** What a run's figures need to know of one trace. */
export interface TraceFacts {
  storyKey: string;
  outcome: Outcome;
  words: number;
  metadata: Metadata;
}

/** Adds up a run a trace at a time, so that no run has to fit in memory. */
export class RunTally {
  readonly #outcomes: Record<Outcome, number> = { right: 0, wrong: 0, "no-answer": 0, ungraded: 0 };
  readonly #words: number[] = [];
  readonly #accuracy = new RateTally();
  readonly #byFacet = new Map<string, Map<string, RateTally>>();

  add(trace: TraceFacts): void {
    this.#outcomes[trace.outcome] += 1;
    this.#words.push(trace.words);
    const slices = metadataFacets(trace.metadata).map(([key, value]) => this.#slice(key, value));
    if (trace.outcome === "ungraded") return;
    for (const tally of [this.#accuracy, ...slices]) {
      tally?.add(trace.storyKey, trace.outcome === "right");
    }
  }

  /** A column is dropped once it has too many values to list. */
  #slice(key: string, value: string): RateTally | undefined {
    const values = this.#byFacet.get(key) ?? new Map<string, RateTally>();
    this.#byFacet.set(key, values);
    if (values.size > MAX_FACET_VALUES) return undefined;
    if (!values.has(value)) values.set(value, new RateTally());
    return values.get(value);
  }

  /** The metadata facets that have few enough values to list. */
  facetKeys(): string[] {
    return [...this.#byFacet]
      .filter(([, values]) => values.size <= MAX_FACET_VALUES)
      .map(([key]) => key);
  }

  /** Only columns that describe the item make slices: accuracy by a grade column says nothing. */
  summary(itemColumns: Iterable<string>): RunSummary {
    const itemKeys = new Set(Array.from(itemColumns, (column) => METADATA_PREFIX + column));
    const slices = this.facetKeys()
      .filter((key) => itemKeys.has(key))
      .map((key) => this.#summariseSlice(key))
      .filter(({ values }) => values.length > 1 && values.some(({ accuracy }) => accuracy.n > 1));
    return {
      traces: this.#words.length,
      outcomes: { ...this.#outcomes },
      accuracy: this.#accuracy.rate(),
      medianWords: median(this.#words),
      slices,
    };
  }

  #summariseSlice(key: string): Slice {
    const values = [...(this.#byFacet.get(key) ?? [])]
      .sort(([a], [b]) => compareNaturally(a, b))
      .map(([value, tally]) => ({ value, accuracy: tally.rate() }));
    return { key, values };
  }
}
