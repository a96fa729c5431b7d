import { groupedRules } from "#lib/query/rules/grouping.ts";
import { recordFacets } from "#lib/query/traces/facets.ts";
import { searchedText, spacedForIndex } from "#lib/query/traces/search.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { RolloutMetadata } from "#lib/schema/training/rollout.ts";
import { insertRows, listOf, plainText } from "#lib/server/store/bulk.ts";
import type {
  Rollout,
  Trace as StoredTrace,
  TraceFacet,
  TraceRule,
} from "#lib/server/store/generated/client.ts";
import { type PreparedItem, prepareItem, storeItems } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { reasoningWords } from "#lib/trace/words.ts";
import { outdateBlocks } from "./index/blocks.ts";

/** What lists need of the checker's record. The rest is derived on reading. */
interface Derived {
  columns: Pick<StoredTrace, "outcome" | "verdict" | "words" | "modelAnswer">;
  facets: Omit<TraceFacet, "traceSeq">[];
  rules: Omit<TraceRule, "traceSeq">[];
}

export function derivedOf(record: CheckedRecord): Derived {
  return {
    columns: {
      outcome: record.outcome ?? "ungraded",
      verdict: record.verdict ?? "unchecked",
      words: reasoningWords(record),
      modelAnswer: record.modelAnswer === null ? null : plainText(record.modelAnswer),
    },
    facets: recordFacets(record).map(([key, value]) => ({
      key: plainText(key),
      value: plainText(value),
    })),
    rules: groupedRules(record).map(({ rule, group }, position) => ({
      position,
      groupKey: group.key,
      logicJson: group.logic && JSON.stringify(group.logic),
      textJson: JSON.stringify(rule.text),
      status: rule.status,
    })),
  };
}

interface Checked {
  seq: number;
  derived: Derived;
}

async function storeFacetsAndRules(tx: Db, traces: Checked[]): Promise<void> {
  const rowsOf = (list: "facets" | "rules") =>
    traces.flatMap(({ seq, derived }) => derived[list].map((row) => ({ traceSeq: seq, ...row })));
  await insertRows(tx, "TraceFacet", rowsOf("facets"), { skipStored: true });
  await insertRows(tx, "TraceRule", rowsOf("rules"));
  await outdateBlocks(
    tx,
    traces.map(({ seq }) => seq),
  );
}

/** A trace that has been checked, which is done before the write lock is taken. */
export interface PreparedTrace {
  id: string;
  runId: string;
  item: PreparedItem;
  record: CheckedRecord;
  derived: Derived;
  contentJson: string;
  callsJson: string;
  indexedText: string;
  rollout: Omit<Rollout, "traceSeq" | "runId"> | null;
}

/** All that storing needs. A record takes many times its text's size, and need not wait with it. */
export type TraceToStore = Omit<PreparedTrace, "record">;

export function prepareTrace(
  id: string,
  runId: string,
  row: Row,
  convention: ConventionName | null = null,
): PreparedTrace {
  const { model, strategy, sourceId, metadata, calls } = row;
  const record = checkRow(row, convention);
  return {
    id,
    runId,
    item: prepareItem(row),
    record,
    derived: derivedOf(record),
    contentJson: JSON.stringify({ model, strategy, sourceId, metadata }),
    callsJson: JSON.stringify(calls),
    indexedText: plainText(spacedForIndex(searchedText(row))),
    rollout: rolloutOf(row),
  };
}

function rolloutOf({ metadata }: Row): PreparedTrace["rollout"] {
  if (metadata.rewards === undefined) return null;
  const { data } = RolloutMetadata.safeParse(metadata);
  if (!data) return null;
  return {
    step: data.step,
    groupKey: data.group === undefined ? null : plainText(data.group),
    reward: data.reward ?? null,
    advantage: data.advantage ?? null,
    partsJson: JSON.stringify(data.rewards),
  };
}

export async function storeTraces(tx: Db, traces: TraceToStore[]): Promise<void> {
  const { _max: last } = await tx.trace.aggregate({ _max: { seq: true } });
  const numbered = traces.map((trace, index) => ({ ...trace, seq: (last.seq ?? 0) + 1 + index }));

  const rows = numbered.map(({ seq, id, runId, item, derived, contentJson, callsJson }) => {
    return { seq, id, runId, itemId: item.item.id, ...derived.columns, contentJson, callsJson };
  });
  const index = numbered.map(({ seq, indexedText }) => ({ rowid: seq, text: indexedText }));
  const rollouts = numbered.flatMap(({ seq, runId, rollout }) =>
    rollout ? [{ traceSeq: seq, runId, ...rollout }] : [],
  );

  await storeItems(
    tx,
    traces.map(({ item }) => item),
  );
  await insertRows(tx, "Trace", rows);
  await storeFacetsAndRules(tx, numbered);
  await insertRows(tx, "TraceSearch", index);
  await insertRows(tx, "Rollout", rollouts);
}

export async function replaceDerived(tx: Db, traces: Checked[]): Promise<void> {
  for (const { seq, derived } of traces) {
    await tx.trace.updateMany({ where: { seq }, data: derived.columns });
  }
  const seqs = listOf(traces.map(({ seq }) => seq));
  await tx.$executeRaw`DELETE FROM TraceFacet WHERE traceSeq IN ${seqs}`;
  await tx.$executeRaw`DELETE FROM TraceRule WHERE traceSeq IN ${seqs}`;
  await storeFacetsAndRules(tx, traces);
}

/** Fails for a trace that has labels, or is in a study. */
export async function deleteTraces(tx: Db, seqs: number[]): Promise<void> {
  await tx.$executeRaw`DELETE FROM Trace WHERE seq IN ${listOf(seqs)}`;
  await tx.$executeRaw`DELETE FROM TraceSearch WHERE rowid IN ${listOf(seqs)}`;
  await outdateBlocks(tx, seqs);
}
