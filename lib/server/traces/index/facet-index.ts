import { setImmediate as letOthersRun } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { RoaringBitmap32 } from "roaring-wasm";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { BLOCK_TRACES, decodeBitmap, readBlock } from "./blocks.ts";

/** By value. Under `null` are the traces whose values only the store has. */
type Values = Map<string | null, RoaringBitmap32>;

const REMEMBERED_QUERIES = 64;

/** For each value of each facet, the traces that have it. It follows the store block by block. */
export class FacetIndex {
  /** Its bitmaps change in place, so whoever reads them takes a turn. */
  readonly inTurn = pLimit(1);
  readonly facets = new Map<string, Values>();
  /** Changes whenever a published trace does. */
  version = "";
  private readonly stamps = new Map<number, number>();
  private readonly remembered = new LRUCache<string, RoaringBitmap32>({
    max: REMEMBERED_QUERIES,
    dispose: (bitmap) => bitmap.dispose(),
  });

  constructor(private readonly db: Db) {}

  /** The blocks of an import under way come after the last published trace, and are left out. */
  async catchUp(): Promise<void> {
    const [{ version }] = await this.db.$queryRaw<[{ version: string }]>`
      SELECT json_group_array(json_array(block, stamp)) AS version FROM TraceBlock
      WHERE block * ${BLOCK_TRACES} <= (
        SELECT max((SELECT max(seq) FROM Trace WHERE runId = Run.id)) FROM Run WHERE NOT staged)`;
    if (version === this.version) return;
    for (const [block, stamp] of JSON.parse(version) as [number, number][]) {
      if (this.stamps.get(block) === stamp) continue;
      await this.load(block);
      this.stamps.set(block, stamp);
      await letOthersRun();
    }
    this.version = version;
  }

  /** The traces that a query lists as `seq`. It is asked again only under another `version`. */
  async select(query: Prisma.Sql, version: string): Promise<RoaringBitmap32> {
    const key = JSON.stringify([query.sql, query.values, version]);
    const known = this.remembered.get(key);
    if (known) return known;
    const [{ json }] = await this.db.$queryRaw<[{ json: string }]>`
      SELECT json_group_array(seq) AS json FROM (${query})`;
    const bitmap = new RoaringBitmap32(JSON.parse(json) as number[]);
    this.remembered.set(key, bitmap);
    return bitmap;
  }

  private async load(block: number): Promise<void> {
    const entries = await readBlock(this.db, block);
    if (this.stamps.has(block)) this.forget(block);
    for (const [key, value, encoded] of entries) {
      const values: Values = this.facets.get(key) ?? new Map();
      this.facets.set(key, values);
      const added = decodeBitmap(encoded);
      if (values.get(value)?.orInPlace(added)) added.dispose();
      else values.set(value, added);
    }
  }

  private forget(block: number): void {
    for (const values of this.facets.values()) {
      for (const [value, bitmap] of values) {
        bitmap.removeRange(block * BLOCK_TRACES, (block + 1) * BLOCK_TRACES);
        if (bitmap.isEmpty && values.delete(value)) bitmap.dispose();
      }
    }
  }
}

const shared = globalThis as { tomscopeIndexes?: WeakMap<Store, FacetIndex> };

/** On `globalThis`, since each route's bundle has its own modules. */
export function indexOf(store: Store): FacetIndex {
  shared.tomscopeIndexes ??= new WeakMap();
  const index = shared.tomscopeIndexes.get(store) ?? new FacetIndex(store.read);
  shared.tomscopeIndexes.set(store, index);
  return index;
}
