import { setImmediate as letOthersRun } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { groupBy } from "#lib/lists/grouping.ts";
import { processWide } from "#lib/server/process-wide.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { BLOCK_TRACES, BLOCK_WORDS, type BlockEntry, readBlock } from "./blocks.ts";
import { countBits, TraceSet } from "./trace-set.ts";

/** One facet in one block: its values, and their bitmaps end to end. */
interface Column {
  values: BlockEntry[1][];
  words: Int32Array;
}

interface Block {
  stamp: number;
  columns: Map<string, Column>;
}

const REMEMBERED_QUERIES = 32;

/** Each value is one string for all blocks, which makes counting by value quicker. */
function columnsOf(
  entries: BlockEntry[],
  known: Map<string | null, string | null>,
): Map<string, Column> {
  const columns = new Map<string, Column>();
  for (const [key, own] of groupBy(entries, ([name]) => name)) {
    const bytes = Buffer.concat(own.map(([, , bitmap]) => Buffer.from(bitmap, "base64")));
    const words = new Int32Array(new Uint8Array(bytes).buffer);
    for (const [, value] of own) if (!known.has(value)) known.set(value, value);
    columns.set(key, { values: own.map(([, value]) => known.get(value) ?? value), words });
  }
  return columns;
}

function addBlock(all: Int32Array, first: number, words: Int32Array, start: number): void {
  for (let at = 0; at < BLOCK_WORDS; at++) {
    all[first + at] = (all[first + at] as number) | (words[start + at] as number);
  }
}

function countShared(all: Int32Array, first: number, words: Int32Array, start: number): number {
  let count = 0;
  for (let at = 0; at < BLOCK_WORDS; at++) {
    const shared = (all[first + at] as number) & (words[start + at] as number);
    if (shared !== 0) count += countBits(shared);
  }
  return count;
}

/** For each value of each facet, the traces that have it. It follows the store block by block. */
export class FacetIndex {
  /** So that one request sees one state of it. */
  readonly inTurn = pLimit(1);
  /** Changes whenever a published trace does. */
  version = "";
  private readonly blocks: (Block | undefined)[] = [];
  private readonly values = new Map<string | null, string | null>();
  private readonly remembered = new LRUCache<string, TraceSet>({ max: REMEMBERED_QUERIES });

  constructor(private readonly db: Db) {}

  /** The blocks of an import under way come after the last published trace, and are left out. */
  async catchUp(): Promise<void> {
    const [{ version }] = await this.db.$queryRaw<[{ version: string }]>`
      SELECT json_group_array(json_array(block, stamp)) AS version FROM TraceBlock
      WHERE block * ${BLOCK_TRACES} <= (
        SELECT max((SELECT max(seq) FROM Trace WHERE runId = Run.id)) FROM Run WHERE NOT staged)`;
    if (version === this.version) return;
    for (const [block, stamp] of JSON.parse(version) as [number, number][]) {
      if (this.blocks[block]?.stamp === stamp) continue;
      this.blocks[block] = {
        stamp,
        columns: columnsOf(await readBlock(this.db, block), this.values),
      };
      await letOthersRun();
    }
    this.version = version;
  }

  setOf(seqs: number[]): TraceSet {
    return TraceSet.of(seqs, this.blocks.length * BLOCK_WORDS);
  }

  /** The traces with a value that is wanted. `null` stands for those that only the store has. */
  having(key: string, isWanted: (value: string | null) => boolean): TraceSet {
    const found = this.setOf([]);
    for (const [first, { values, words }] of this.columns(key)) {
      for (const [place, value] of values.entries()) {
        if (isWanted(value)) addBlock(found.words, first, words, place * BLOCK_WORDS);
      }
    }
    return found;
  }

  /** How many of these traces have each value. */
  count(key: string, { words: among }: TraceSet): Map<string | null, number> {
    const counts = new Map<string | null, number>();
    for (const [first, { values, words }] of this.columns(key)) {
      if (countShared(among, first, among, first) === 0) continue;
      for (let place = 0; place < values.length; place++) {
        const count = countShared(among, first, words, place * BLOCK_WORDS);
        const value = values[place] ?? null;
        if (count > 0) counts.set(value, (counts.get(value) ?? 0) + count);
      }
    }
    return counts;
  }

  /** The traces that a query lists as `seq`. It is asked again only under another `version`. */
  async select(query: Prisma.Sql, version = ""): Promise<TraceSet> {
    const key = JSON.stringify([query.sql, query.values, version, this.version]);
    const known = this.remembered.get(key);
    if (known) return known;
    const [{ json }] = await this.db.$queryRaw<[{ json: string }]>`
      SELECT json_group_array(seq) AS json FROM (${query})`;
    const found = this.setOf(JSON.parse(json));
    this.remembered.set(key, found);
    return found;
  }

  /** Each with its block's place in a set of all traces. */
  private columns(key: string): [first: number, column: Column][] {
    const found: [number, Column][] = [];
    for (let number = 0; number < this.blocks.length; number++) {
      const column = this.blocks[number]?.columns.get(key);
      if (column) found.push([number * BLOCK_WORDS, column]);
    }
    return found;
  }
}

const current = processWide<WeakMap<Store, FacetIndex>>("facet-indexes");

export function indexOf(store: Store): FacetIndex {
  current.value ??= new WeakMap();
  const index = current.value.get(store) ?? new FacetIndex(store.read);
  current.value.set(store, index);
  return index;
}
