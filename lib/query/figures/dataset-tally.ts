import type { DatasetAudit } from "#lib/schema/checks.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import type { Rate } from "#lib/schema/rate.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import { StoryList } from "#lib/stats/story-list.ts";
import { Tally } from "#lib/stats/tally.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import {
  addCount,
  clusterOf,
  type FacetCounts,
  familyOf,
  isGroupingFacet,
  MAX_FACET_VALUES,
  MAX_LISTED_COLUMNS,
  metadataFacets,
} from "../traces/facets.ts";
import { type Findings, findingsOf } from "./findings.ts";
import {
  both,
  givenCounts,
  isBelief,
  ordersIn,
  shortcutScores,
  type Test,
} from "./shortcut-scores.ts";

const everything: Test = () => true;

/** Audits a dataset a row at a time: what the engine says of its gold, and how far shortcuts get. */
export class DatasetTally {
  readonly #findings = new Tally<Findings>();
  readonly #columns: FacetCounts = new Map();
  readonly #stories = new StoryList();

  /** Each counts, even where a family makes one cluster of several. */
  get stories(): number {
    return this.#stories.distinct;
  }

  add(storyKey: string, record: CheckedRecord): void {
    this.#stories.add(storyKey);
    this.#findings.add(clusterOf(storyKey, familyOf(record.metadata)), findingsOf(record));
    for (const [key, value] of metadataFacets(record.metadata)) {
      const values = this.#columns.get(key);
      const isListable = values
        ? values.size <= MAX_FACET_VALUES
        : this.#columns.size < MAX_LISTED_COLUMNS;
      if (isListable && !isGroupingFacet(key)) addCount(this.#columns, key, value, 1);
    }
  }

  #contradicted(among: Test): Rate {
    return this.#findings.rate(
      both(among, ({ goldContradicted }) => goldContradicted !== null),
      ({ goldContradicted }) => goldContradicted === true,
    );
  }

  #slices(): DatasetAudit["slices"] {
    return [...this.#columns]
      .filter(([, values]) => values.size > 1 && values.size <= MAX_FACET_VALUES)
      .map(([key, values]) => ({
        key,
        values: [...values]
          .sort(([a], [b]) => compareNaturally(a, b))
          .map(([value, items]) => ({ value, items })),
      }));
  }

  audit(): DatasetAudit {
    const tally = this.#findings;
    return {
      derived: tally.rate(everything, ({ hasDerived }) => hasDerived),
      contradicted: this.#contradicted(everything),
      given: givenCounts(tally),
      conventions: ConventionName.options
        .map((name) => ({ name, items: tally.count(({ convention }) => convention === name) }))
        .filter(({ items }) => items > 0),
      byOrder: ordersIn(tally).map((order) => {
        const isOfOrder: Test = (findings) => findings.order === order;
        return {
          order,
          items: tally.count(isOfOrder),
          contradicted: this.#contradicted(isOfOrder),
          shortcuts: shortcutScores(tally, isOfOrder),
        };
      }),
      shortcuts: shortcutScores(tally, isBelief),
      allFail: tally.rate(
        both(isBelief, ({ allFail }) => allFail !== null),
        ({ allFail }) => allFail === true,
      ),
      slices: this.#slices(),
    };
  }
}
