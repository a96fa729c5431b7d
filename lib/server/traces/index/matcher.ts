import {
  JUDGED,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
  WITHOUT_RULE,
} from "#lib/query/traces/filter.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { JUDGEMENTS, LABELS, searchExpression } from "../filter-sql.ts";
import { type FacetIndex, indexOf } from "./facet-index.ts";
import type { TraceSet } from "./trace-set.ts";

const { sql } = Prisma;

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
    return this.withWords(await this.withFacets(this.ofListedRuns(), ignored));
  }

  /** Those of archived runs that would pass, whichever runs are named. */
  async archivedMatches(): Promise<number> {
    const archived = this.runs.filter(({ isArchived }) => isArchived);
    if (archived.length === 0) return 0;
    return (await this.withWords(await this.withFacets(this.ofRuns(archived), "run"))).size;
  }

  /** The first so many that pass, from a trace on. */
  async first(from: number, count: number): Promise<number[]> {
    const passing = await this.withFacets(this.ofListedRuns());
    const expression = searchExpression(this.filter.q);
    if (expression !== "") {
      // A common word fills a page long before all its traces have been found.
      const most = count * EARLY_MATCHES_PER_ROW;
      const [{ json }] = await this.db.$queryRaw<[{ json: string }]>`
        SELECT json_group_array(rowid) AS json FROM (SELECT rowid FROM TraceSearch
          WHERE TraceSearch MATCH ${expression} AND rowid >= ${BigInt(from)}
          ORDER BY rowid LIMIT ${most})`;
      const early: number[] = JSON.parse(json);
      const found = early.filter((seq) => passing.has(seq));
      if (found.length >= count || early.length < most) return found.slice(0, count);
    }
    return (await this.withWords(passing)).list(from, count);
  }

  /** The traces that have any of these values. */
  async having(key: string, values: string[]): Promise<TraceSet> {
    if (key === "label") return this.withLabel(values);
    if (key === WITHOUT_RULE)
      return this.ofRuns(this.runs).without(await this.having("wrote", values));
    if (key === JUDGED) {
      const query = sql`SELECT traceSeq AS seq FROM ${JUDGEMENTS} WHERE value IN ${listOf(values)}`;
      return this.index.select(query, String(await this.db.judgement.count()));
    }
    const wanted = new Set<string | null>(values.map(plainText));
    let isCrowded = false;
    const found = this.index.having(key, (value) => {
      isCrowded ||= value === null;
      return wanted.has(value);
    });
    const query = sql`SELECT traceSeq AS seq FROM TraceFacet
      WHERE key = ${plainText(key)} AND value IN ${listOf(values)}`;
    return isCrowded ? found.or(await this.index.select(query)) : found;
  }

  private ofListedRuns(): TraceSet {
    const { [WITH_ARCHIVED]: archived, run: named } = this.filter.facets;
    const isListed = ({ id, isArchived }: ListedRun): boolean =>
      !isArchived || archived?.includes("true") || named?.includes(id) || false;
    this.listed ??= this.ofRuns(this.runs.filter(isListed));
    return this.listed;
  }

  private ofRuns(runs: ListedRun[]): TraceSet {
    const ids = new Set<string | null>(runs.map(({ id }) => id));
    return this.index.having("run", (id) => ids.has(id));
  }

  private async withFacets(among: TraceSet, ignored?: string): Promise<TraceSet> {
    let found = among;
    for (const [key, values] of Object.entries(this.filter.facets)) {
      if (key !== WITH_ARCHIVED && key !== ignored)
        found = found.and(await this.having(key, values));
    }
    return found;
  }

  private async withWords(among: TraceSet): Promise<TraceSet> {
    if (this.filter.q.trim() === "") return among;
    const expression = searchExpression(this.filter.q);
    if (expression === "") return this.index.setOf([]);
    const query = sql`SELECT rowid AS seq FROM TraceSearch WHERE TraceSearch MATCH ${expression}`;
    return among.and(await this.index.select(query));
  }

  private async withLabel(values: string[]): Promise<TraceSet> {
    this.labelsVersion ??= await labelsVersion(this.db);
    const labelled = (where: Prisma.Sql): Promise<TraceSet> =>
      this.index.select(sql`SELECT traceSeq AS seq FROM ${LABELS} ${where}`, this.labelsVersion);
    const found = await labelled(sql`WHERE label IN ${listOf(values)}`);
    if (!values.includes(UNLABELLED)) return found;
    return found.or(this.ofRuns(this.runs).without(await labelled(Prisma.empty)));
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
