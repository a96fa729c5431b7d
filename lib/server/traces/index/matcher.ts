import { archivedRunsIn, conditionsOf, searches } from "#lib/query/traces/conditions.ts";
import { JUDGED, type TraceFilter, UNLABELLED } from "#lib/query/traces/filter.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { judgedAs, LABELLED, labelledAs, withFacet, withWords } from "../selections.ts";
import { type FacetIndex, indexOf } from "./facet-index.ts";
import type { TraceSet } from "./trace-set.ts";

const EARLY_MATCHES_PER_ROW = 20;

interface ListedRun {
  id: string;
  isArchived: boolean;
}

/** Every change of a label adds a revision, and a deletion lowers the count. */
async function labelsVersion(db: Db): Promise<string> {
  const [{ version }] = await db.$queryRaw<[{ version: string }]>`
    SELECT json_array((SELECT max(seq) FROM LabelRevision), (SELECT count(*) FROM LatestLabel))
      AS version`;
  return version;
}

/** Finds the traces that pass one filter. */
export class Matcher {
  private labelsVersion: string | undefined;
  private listed: TraceSet | undefined;

  constructor(
    private readonly db: Db,
    readonly index: FacetIndex,
    private readonly runs: ListedRun[],
    private readonly filter: TraceFilter,
  ) {}

  /** Those that pass, or that would but for one facet. */
  async matches(ignored?: string): Promise<TraceSet> {
    return this.searchedAmong(await this.withFacets(this.ofListedRuns(), ignored));
  }

  /** Those of archived runs that would pass, whichever runs are named. */
  async archivedMatches(): Promise<number> {
    const archived = this.runs.filter(({ isArchived }) => isArchived);
    if (archived.length === 0) return 0;
    return (await this.searchedAmong(await this.withFacets(this.ofRuns(archived), "run"))).size;
  }

  /** The first so many that pass, from a trace on. */
  async first(from: number, count: number): Promise<number[]> {
    const passing = await this.withFacets(this.ofListedRuns());
    const words = withWords(this.filter.q);
    if (words) {
      // A common word fills a page long before all its traces have been found.
      const most = count * EARLY_MATCHES_PER_ROW;
      const [{ json }] = await this.db.$queryRaw<[{ json: string }]>`
        SELECT json_group_array(seq) AS json
        FROM (${words} AND rowid >= ${BigInt(from)}
          ORDER BY rowid LIMIT ${most})`;
      const early: number[] = JSON.parse(json);
      const found = early.filter((seq) => passing.has(seq));
      if (found.length >= count || early.length < most) return found.slice(0, count);
    }
    return (await this.searchedAmong(passing)).list(from, count);
  }

  /** The traces that have any of these values. */
  async having(key: string, values: string[]): Promise<TraceSet> {
    if (key === "label") return this.withLabel(values);
    if (key === JUDGED) {
      return this.index.select(judgedAs(values), String(await this.db.judgement.count()));
    }
    const wanted = new Set<string | null>(values.map(plainText));
    let isCrowded = false;
    const found = this.index.having(key, (value) => {
      isCrowded ||= value === null;
      return wanted.has(value);
    });
    return isCrowded ? found.or(await this.index.select(withFacet(key, values))) : found;
  }

  private ofListedRuns(): TraceSet {
    const shown = archivedRunsIn(this.filter);
    const isListed = ({ id, isArchived }: ListedRun): boolean =>
      !isArchived || shown === "all" || shown.includes(id);
    this.listed ??= this.ofRuns(this.runs.filter(isListed));
    return this.listed;
  }

  private ofRuns(runs: ListedRun[]): TraceSet {
    const ids = new Set<string | null>(runs.map(({ id }) => id));
    return this.index.having("run", (id) => ids.has(id));
  }

  private async withFacets(among: TraceSet, ignored?: string): Promise<TraceSet> {
    let found = among;
    for (const { facet, values, isNegated } of conditionsOf(this.filter, ignored)) {
      const having = await this.having(facet, values);
      found = isNegated ? found.without(having) : found.and(having);
    }
    return found;
  }

  private async searchedAmong(among: TraceSet): Promise<TraceSet> {
    if (!searches(this.filter)) return among;
    const words = withWords(this.filter.q);
    return words ? among.and(await this.index.select(words)) : this.index.setOf([]);
  }

  private async withLabel(values: string[]): Promise<TraceSet> {
    this.labelsVersion ??= await labelsVersion(this.db);
    const found = await this.index.select(labelledAs(values), this.labelsVersion);
    if (!values.includes(UNLABELLED)) return found;
    const labelled = await this.index.select(LABELLED, this.labelsVersion);
    return found.or(this.ofRuns(this.runs).without(labelled));
  }
}

export function withMatcher<Result>(
  store: Store,
  filter: TraceFilter,
  use: (matcher: Matcher) => Promise<Result>,
): Promise<Result> {
  const index = indexOf(store);
  return index.inTurn(async () => {
    // Before the index, so that no run is listed whose traces it lacks.
    const [{ json }] = await store.read.$queryRaw<[{ json: string }]>`
      SELECT json_group_array(json_object('id', id, 'isArchived', archivedAt IS NOT NULL)) AS json
      FROM Run WHERE NOT staged`;
    await index.catchUp();
    return use(new Matcher(store.read, index, JSON.parse(json), filter));
  });
}
