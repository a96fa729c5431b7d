import type { CheckedRecord, Outcome } from "#lib/schema/record.ts";
import type { RunSummary, Slice } from "#lib/schema/run.ts";
import { median } from "#lib/stats/median.ts";
import { NumberList } from "#lib/stats/number-list.ts";
import { Tally } from "#lib/stats/tally.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { reasoningWords } from "#lib/trace/words.ts";
import {
  clusterOf,
  familyOf,
  isGroupingFacet,
  MAX_FACET_VALUES,
  MAX_LISTED_COLUMNS,
  metadataFacets,
} from "../traces/facets.ts";
import { METADATA_PREFIX } from "../traces/filter.ts";
import { type Findings, findingsOf } from "./findings.ts";
import { accuracyAmong, runChecks } from "./run-checks.ts";

interface Column {
  /** Each with its number, from 1. */
  values: Map<string, number>;
  /** For each trace, its value's number, or 0. */
  numberOf: NumberList<Uint8Array>;
}

const GRADES = [null, false, true];

/** Adds up a run a trace at a time, so that no run's text has to fit in memory. */
export class RunTally {
  readonly #outcomes: Record<Outcome, number> = { right: 0, wrong: 0, "no-answer": 0, ungraded: 0 };
  readonly #words = new NumberList(Uint32Array);
  /** For each trace, its outcome's place in `GRADES`. */
  readonly #grades = new NumberList(Uint8Array);
  readonly #steps = { checked: 0, all: 0 };
  readonly #findings = new Tally<Findings>();
  /** `null` for a column that has turned out to have too many values to list. */
  readonly #columns = new Map<string, Column | null>();

  get traces(): number {
    return this.#words.length;
  }

  add(storyKey: string, record: CheckedRecord): void {
    const findings = findingsOf(record);
    const cluster = clusterOf(storyKey, familyOf(record.metadata));
    this.#findings.add(cluster, findings);
    this.#outcomes[record.outcome ?? "ungraded"] += 1;
    this.#grades.push(GRADES.indexOf(record.correct));
    this.#words.push(reasoningWords(record));
    if (findings.isBelief) {
      this.#steps.all += record.steps.length;
      this.#steps.checked += record.steps.filter(({ status }) => status !== "unchecked").length;
    }
    for (const [key, value] of metadataFacets(record.metadata)) this.#noteValue(key, value);
  }

  #noteValue(key: string, value: string): void {
    if (!this.#columns.has(key) && this.#columns.size < MAX_LISTED_COLUMNS) {
      this.#columns.set(key, { values: new Map(), numberOf: new NumberList(Uint8Array) });
    }
    const column = this.#columns.get(key);
    if (!column) return;
    const number = column.values.get(value) ?? column.values.size + 1;
    column.values.set(value, number);
    column.numberOf.set(this.#words.length - 1, number);
    if (number > MAX_FACET_VALUES) this.#columns.set(key, null);
  }

  #sliceOf(key: string, column: Column): Slice {
    const [numberOf, grades] = [column.numberOf.values, this.#grades.values];
    const values = [...column.values]
      .sort(([a], [b]) => compareNaturally(a, b))
      .map(([value, number]) => ({
        value,
        accuracy: this.#findings.stories.rate((trace) =>
          numberOf[trace] === number ? (GRADES[grades[trace] ?? 0] ?? null) : null,
        ),
      }));
    return { key, values };
  }

  /** The metadata facets that have few enough values to list. */
  facetKeys(): string[] {
    return [...this.#columns].flatMap(([key, column]) => (column ? key : []));
  }

  /** Only columns that describe the item make slices: accuracy by a grade column says nothing. */
  summary(itemColumns: Iterable<string>): RunSummary {
    const itemKeys = new Set(Array.from(itemColumns, (column) => METADATA_PREFIX + column));
    const slices = [...this.#columns]
      .filter(([key]) => !isGroupingFacet(key))
      .flatMap(([key, column]) => (column && itemKeys.has(key) ? this.#sliceOf(key, column) : []))
      .filter(({ values }) => values.length > 1 && values.some(({ accuracy }) => accuracy.n > 1));
    return {
      traces: this.traces,
      outcomes: { ...this.#outcomes },
      accuracy: accuracyAmong(this.#findings, () => true),
      medianWords: median(this.#words.values),
      slices,
      checks: runChecks(this.#findings, { ...this.#steps }),
    };
  }
}
