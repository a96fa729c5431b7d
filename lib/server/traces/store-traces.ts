import { metadataFacets } from "#lib/query/facets.ts";
import type { TraceFacts } from "#lib/query/run-tally.ts";
import { searchedText, spacedForIndex } from "#lib/query/search.ts";
import type { Outcome } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { insertRows, listOf, plainText } from "#lib/server/store/bulk.ts";
import { type PreparedItem, prepareItem, storeItems } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { reasoningWords } from "#lib/trace/words.ts";

/** What lists and figures need of the checker's record. The rest is derived on reading. */
export type DerivedColumns = { outcome: Outcome; words: number; modelAnswer: string | null };

export function deriveColumns(row: Row): DerivedColumns {
  const record = checkRow(row);
  return {
    outcome: record.outcome ?? "ungraded",
    words: reasoningWords(record),
    modelAnswer: record.modelAnswer === null ? null : plainText(record.modelAnswer),
  };
}

/** A trace that has been checked, which is done before the write lock is taken. */
export interface PreparedTrace {
  id: string;
  runId: string;
  row: Row;
  item: PreparedItem;
  derived: DerivedColumns;
  indexedText: string;
}

export function prepareTrace(id: string, runId: string, row: Row): PreparedTrace {
  const indexedText = plainText(spacedForIndex(searchedText(row)));
  return { id, runId, row, item: prepareItem(row), derived: deriveColumns(row), indexedText };
}

export function factsOf({ item, derived, row }: PreparedTrace): TraceFacts {
  return { storyKey: item.story.key, ...derived, metadata: row.metadata };
}

export async function storeTraces(tx: Db, traces: PreparedTrace[]): Promise<void> {
  const { _max: last } = await tx.trace.aggregate({ _max: { seq: true } });
  const numbered = traces.map((trace, index) => ({ ...trace, seq: (last.seq ?? 0) + 1 + index }));

  const rows = numbered.map(({ seq, id, runId, item, derived, row }) => {
    const { model, strategy, sourceId, metadata, calls } = row;
    const contentJson = JSON.stringify({ model, strategy, sourceId, metadata });
    const callsJson = JSON.stringify(calls);
    return { seq, id, runId, itemId: item.item.id, ...derived, contentJson, callsJson };
  });
  const facets = numbered.flatMap(({ seq, row }) =>
    metadataFacets(row.metadata).map(([key, value]) => ({
      traceSeq: seq,
      key: plainText(key),
      value: plainText(value),
    })),
  );
  const index = numbered.map(({ seq, indexedText }) => ({ rowid: seq, text: indexedText }));

  await storeItems(
    tx,
    traces.map(({ item }) => item),
  );
  await insertRows(tx, "Trace", rows);
  await insertRows(tx, "TraceFacet", facets, { skipStored: true });
  await insertRows(tx, "TraceSearch", index);
}

/** Fails for a trace that has labels. */
export async function deleteTraces(tx: Db, seqs: number[]): Promise<void> {
  await tx.$executeRaw`DELETE FROM Trace WHERE seq IN ${listOf(seqs)}`;
  await tx.$executeRaw`DELETE FROM TraceSearch WHERE rowid IN ${listOf(seqs)}`;
}
