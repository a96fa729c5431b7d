import { groupBy } from "#lib/lists/grouping.ts";
import { isGroupingFacet, MAX_FACET_VALUES } from "#lib/query/traces/facets.ts";
import { isBuiltInFacet } from "#lib/query/traces/filter.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { TraceSet, WORD_BITS } from "./trace-set.ts";

/** The last block is read again whenever a trace joins it, so blocks are small. */
export const BLOCK_TRACES = 2048;
export const BLOCK_WORDS = BLOCK_TRACES / WORD_BITS;

/**
 * A facet's value, and its traces as a bitmap in base64. A `null` value stands for all those of a
 * column that has too many to list, such as an id.
 */
export type BlockEntry = [key: string, value: string | null, bitmap: string];

type FacetRow = [key: string, value: string, seq: number];

const blockOf = (seq: number): number => Math.floor(seq / BLOCK_TRACES);

function encodeBitmap(rows: FacetRow[]): string {
  const { words } = TraceSet.of(
    rows.map(([, , seq]) => seq % BLOCK_TRACES),
    BLOCK_WORDS,
  );
  return Buffer.from(words.buffer).toString("base64");
}

/** Goes with every change to these traces, in its transaction. */
export async function outdateBlocks(tx: Db, seqs: number[]): Promise<void> {
  const blocks = listOf([...new Set(seqs.map(blockOf))]);
  await tx.$executeRaw`INSERT OR REPLACE INTO TraceBlock (block) SELECT value FROM ${blocks}`;
}

async function scanBlock(db: Db, block: number): Promise<BlockEntry[]> {
  const [first, last] = [block * BLOCK_TRACES, (block + 1) * BLOCK_TRACES - 1];
  const [{ json }] = await db.$queryRaw<[{ json: string }]>`
    SELECT json_group_array(json_array(key, value, traceSeq)) AS json FROM (
      SELECT key, value, traceSeq FROM TraceFacet WHERE traceSeq BETWEEN ${first} AND ${last}
      UNION ALL SELECT 'run', runId, seq FROM Trace WHERE seq BETWEEN ${first} AND ${last}
      UNION ALL SELECT 'outcome', outcome, seq FROM Trace WHERE seq BETWEEN ${first} AND ${last})`;
  const facets: FacetRow[] = JSON.parse(json);
  return [...groupBy(facets, ([key]) => key)].flatMap(([key, rows]): BlockEntry[] => {
    const values = groupBy(rows, ([, value]) => value);
    const isCrowded = !isBuiltInFacet(key) && values.size > MAX_FACET_VALUES;
    return isCrowded || isGroupingFacet(key)
      ? [[key, null, encodeBitmap(rows)]]
      : Array.from(values, ([value, own]) => [key, value, encodeBitmap(own)]);
  });
}

export async function readBlock(db: Db, block: number): Promise<BlockEntry[]> {
  const [stored] = await db.$queryRaw<{ bitmapsJson: string | null }[]>`
    SELECT bitmapsJson FROM TraceBlock WHERE block = ${block}`;
  return stored?.bitmapsJson ? JSON.parse(stored.bitmapsJson) : scanBlock(db, block);
}

/** Stores the bitmaps of every full block that has none. Leaving it undone costs only time. */
export async function sealBlocks(store: Store): Promise<void> {
  const open = await store.read.$queryRaw<{ block: number; stamp: number }[]>`
    SELECT block, stamp FROM TraceBlock WHERE typeof(bitmapsJson) = 'null'
      AND block < (SELECT max(seq) + 1 FROM Trace) / ${BigInt(BLOCK_TRACES)}`;
  for (const { block, stamp } of open) {
    const json = JSON.stringify(await scanBlock(store.read, Number(block)));
    await store.write(
      (tx) => tx.$executeRaw`UPDATE TraceBlock SET bitmapsJson = ${json} WHERE stamp = ${stamp}`,
    );
  }
}
