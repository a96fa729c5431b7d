import { type ComparedTrace, compareRuns } from "#lib/query/figures/compare.ts";
import { FAMILY_FACET } from "#lib/query/traces/facets.ts";
import type { Comparison } from "#lib/schema/comparison.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Db } from "#lib/server/store/store.ts";
import { getRun } from "./list-runs.ts";

/** Enough of a prompt for its title. */
const PROMPT_START = 1000;

type Joined = Omit<ComparedTrace, "question" | "answer" | "hasDerived"> & {
  contentJson: string;
  isUnread: bigint;
};

async function comparedTraces(db: Db, runId: string): Promise<ComparedTrace[]> {
  const rows = await db.$queryRaw<Joined[]>`
    SELECT t.id, t.outcome, t.verdict, t.modelAnswer, i.key AS itemKey, s.key AS storyKey,
      iif(i.contentJson ->> 'question' = '', substr(s.textJson ->> '$', 1, ${PROMPT_START}), '')
        AS story,
      i.contentJson, EXISTS (SELECT 1 FROM TraceFacet f
        WHERE f.traceSeq = t.seq AND f.key = 'gold' AND f.value = 'unread') AS isUnread,
      (SELECT f.value FROM TraceFacet f
        WHERE f.traceSeq = t.seq AND f.key = ${FAMILY_FACET}) AS family
    FROM Trace t JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.runId = ${runId} ORDER BY t.seq`;
  return rows.map(({ contentJson, isUnread, ...trace }) => {
    const { question, answer }: Omit<Item, "story"> = JSON.parse(contentJson);
    return { ...trace, question, answer, hasDerived: Number(isUnread) === 0 };
  });
}

export async function compareStoredRuns(db: Db, ids: string[]): Promise<Comparison> {
  const runs = ids.map(async (id) => ({
    run: await getRun(db, id),
    traces: await comparedTraces(db, id),
  }));
  return compareRuns(await Promise.all(runs));
}
