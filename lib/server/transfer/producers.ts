import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { RuleSource } from "#lib/schema/rules/transfer-arm.ts";
import { findRuleSet } from "#lib/server/rules/rule-sets.ts";
import type { Db } from "#lib/server/store/store.ts";
import { readTracesBySeq, toRecord } from "#lib/server/traces/stored-trace.ts";

/** Fixed at the start, since a set may be edited and a run may grow before the experiment ends. */
export type Producer = { source: RuleSource } & (
  | { rules: string[] }
  | { datasetId: string; lastSeq: number }
);

export interface WrittenRules {
  rules: string[];
  /** The trace that holds them. A set's have none. */
  traceId: string | null;
}

const TRACES_PER_READ = 200;

async function findSet(db: Db, idOrName: string): Promise<Producer> {
  try {
    const { id, name, rules } = await findRuleSet(db, idOrName);
    return { source: { kind: "set", id, name, model: null }, rules };
  } catch (cause) {
    if (!isTomscopeError(cause) || cause.code !== "not-found") throw cause;
    const message = `There is no run or rule set "${idOrName}". Give a run's id, or a set's id or name.`;
    throw new TomscopeError("not-found", message, { cause });
  }
}

export async function findProducer(db: Db, idOrName: string): Promise<Producer> {
  const run = await db.run.findFirst({ where: { id: idOrName, staged: false } });
  if (!run) return findSet(db, idOrName);

  const { id, name, model, datasetId } = run;
  if (!(await db.traceRule.findFirst({ where: { trace: { runId: id } } }))) {
    throw new TomscopeError(
      "invalid-request",
      `The traces of "${name}" hold no rules. Choose a run made with the rules strategy.`,
    );
  }
  const { _max } = await db.trace.aggregate({ where: { runId: id }, _max: { seq: true } });
  return { source: { kind: "run", id, name, model }, datasetId, lastSeq: _max.seq ?? 0 };
}

/** The first trace of each item that a run has answered, by the item's key. */
async function firstTraces(db: Db, runId: string, lastSeq: number): Promise<Map<string, number>> {
  const rows = await db.$queryRaw<{ key: string; seq: bigint }[]>`
    SELECT i.key, min(t.seq) AS seq FROM Trace t JOIN Item i ON i.id = t.itemId
    WHERE t.runId = ${runId} AND t.seq <= ${lastSeq} GROUP BY i.key`;
  return new Map(rows.map(({ key, seq }) => [key, Number(seq)]));
}

/** The dataset's rows that some producer run has answered, or with only sets, all of them. */
export async function chosenRows(
  db: Db,
  datasetId: string,
  producers: Producer[],
  limit?: number,
): Promise<{ position: number; key: string }[]> {
  const answered: Map<string, number>[] = [];
  for (const producer of producers) {
    if ("lastSeq" in producer) {
      answered.push(await firstTraces(db, producer.source.id, producer.lastSeq));
    }
  }
  const rows = await db.$queryRaw<{ position: bigint; key: string }[]>`
    SELECT r.position, i.key FROM DatasetRow r JOIN Item i ON i.id = r.itemId
    WHERE r.datasetId = ${datasetId} ORDER BY r.position`;
  return rows
    .filter(({ key }) => answered.length === 0 || answered.some((traces) => traces.has(key)))
    .slice(0, limit)
    .map(({ position, key }) => ({ position: Number(position), key }));
}

/** What a producer wrote for these items, by key. Items without rules are left out. */
export async function writtenRules(
  db: Db,
  producer: Producer,
  keys: string[],
): Promise<Map<string, WrittenRules>> {
  if ("rules" in producer) {
    const { rules } = producer;
    return new Map(rules.length > 0 ? keys.map((key) => [key, { rules, traceId: null }]) : []);
  }
  const first = await firstTraces(db, producer.source.id, producer.lastSeq);
  const seqs = keys.flatMap((key) => first.get(key) ?? []);
  const written = new Map<string, WrittenRules>();
  for (let start = 0; start < seqs.length; start += TRACES_PER_READ) {
    for (const trace of await readTracesBySeq(db, seqs.slice(start, start + TRACES_PER_READ))) {
      // A model caught in a loop writes one rule until its tokens run out.
      const rules = [...new Set(toRecord(trace).rules.map(({ text }) => text))];
      if (rules.length > 0) written.set(trace.item.key, { rules, traceId: trace.id });
    }
  }
  return written;
}
