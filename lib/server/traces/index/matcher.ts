import { RoaringBitmap32 } from "roaring-wasm";
import {
  JUDGED,
  type TraceFilter,
  UNLABELLED,
  WITH_ARCHIVED,
  WITHOUT_RULE,
} from "#lib/query/filter.ts";
import { listOf, plainText } from "#lib/server/store/bulk.ts";
import { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { JUDGEMENTS, LABELS, searchExpression } from "../filter-sql.ts";
import { type FacetIndex, indexOf } from "./facet-index.ts";

const { sql } = Prisma;

export interface ListedRun {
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

/** Finds the traces that pass one filter. Its bitmaps last until `dispose`. */
export class Matcher {
  private readonly made: RoaringBitmap32[] = [];
  private labelsVersion: string | undefined;

  constructor(
    private readonly db: Db,
    readonly index: FacetIndex,
    readonly runs: ListedRun[],
    private readonly filter: TraceFilter,
  ) {}

  /** Those that pass, or that would but for one facet. `runs` replaces the ones that are listed. */
  async matches(ignored?: string, runs = this.listedRuns()): Promise<RoaringBitmap32> {
    const found = await this.withFacets(ignored, runs);
    if (this.filter.q.trim() !== "") found.andInPlace(await this.withWords());
    return found;
  }

  /** The first so many that pass, from a trace on. */
  async first(from: number, count: number): Promise<number[]> {
    return (await this.matches()).removeRange(0, from).toArray(count);
  }

  /** The traces that have any of these values. */
  async having(key: string, values: string[]): Promise<RoaringBitmap32> {
    if (key === "label") return this.withLabel(values);
    if (key === WITHOUT_RULE)
      return this.published().andNotInPlace(await this.having("wrote", values));
    if (key === JUDGED) {
      const query = sql`SELECT traceSeq AS seq FROM ${JUDGEMENTS} WHERE value IN ${listOf(values)}`;
      return this.index.select(query, `${this.index.version} ${await this.db.judgement.count()}`);
    }
    const found = this.indexed(key, values);
    if (!this.index.facets.get(key)?.has(null)) return found;
    const query = sql`SELECT traceSeq AS seq FROM TraceFacet
      WHERE key = ${plainText(key)} AND value IN ${listOf(values)}`;
    return found.orInPlace(await this.index.select(query, this.index.version));
  }

  own(bitmap: RoaringBitmap32): RoaringBitmap32 {
    this.made.push(bitmap);
    return bitmap;
  }

  dispose(): void {
    for (const bitmap of this.made) bitmap.dispose();
  }

  private listedRuns(): ListedRun[] {
    const { [WITH_ARCHIVED]: archived, run: named } = this.filter.facets;
    const isListed = ({ id, isArchived }: ListedRun): boolean =>
      !isArchived || archived?.includes("true") || named?.includes(id) || false;
    return this.runs.filter(isListed);
  }

  private published(runs = this.runs): RoaringBitmap32 {
    return this.indexed(
      "run",
      runs.map(({ id }) => id),
    );
  }

  private indexed(key: string, values: string[]): RoaringBitmap32 {
    const found = this.own(new RoaringBitmap32());
    for (const value of values) {
      const bitmap = this.index.facets.get(key)?.get(plainText(value));
      if (bitmap) found.orInPlace(bitmap);
    }
    return found;
  }

  private async withFacets(
    ignored: string | undefined,
    runs: ListedRun[],
  ): Promise<RoaringBitmap32> {
    const found = this.published(runs);
    for (const [key, values] of Object.entries(this.filter.facets)) {
      if (key !== WITH_ARCHIVED && key !== ignored)
        found.andInPlace(await this.having(key, values));
    }
    return found;
  }

  private async withWords(): Promise<RoaringBitmap32> {
    const expression = searchExpression(this.filter.q);
    if (expression === "") return this.own(new RoaringBitmap32());
    const query = sql`SELECT rowid AS seq FROM TraceSearch WHERE TraceSearch MATCH ${expression}`;
    return this.index.select(query, this.index.version);
  }

  private async withLabel(values: string[]): Promise<RoaringBitmap32> {
    this.labelsVersion ??= await labelsVersion(this.db);
    const version = this.labelsVersion;
    const labelled = (where: Prisma.Sql): Promise<RoaringBitmap32> =>
      this.index.select(sql`SELECT traceSeq AS seq FROM ${LABELS} ${where}`, version);
    const found = values.includes(UNLABELLED)
      ? this.published().andNotInPlace(await labelled(Prisma.empty))
      : this.own(new RoaringBitmap32());
    return found.orInPlace(await labelled(sql`WHERE label IN ${listOf(values)}`));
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
    const matcher = new Matcher(store.read, index, JSON.parse(json), filter);
    try {
      return await use(matcher);
    } finally {
      matcher.dispose();
    }
  });
}
