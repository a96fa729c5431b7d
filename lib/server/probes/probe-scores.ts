import { scoreRuns } from "#lib/query/probes/probe-scores.ts";
import { SCORED_FACETS, type ScoredTrace, TWIN_FACET } from "#lib/query/probes/scored-trace.ts";
import { LINK_FACET } from "#lib/query/traces/facets.ts";
import type { ProbeScores } from "#lib/schema/probes/probe-scores.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db } from "#lib/server/store/store.ts";

type Stored = Omit<ScoredTrace, "question" | "facets"> & { itemJson: string; facetsJson: string };

/** Reads no story and no output. */
async function scoredTraces(db: Db, runId: string): Promise<ScoredTrace[]> {
  const stored = await db.$queryRaw<Stored[]>`
    SELECT t.id, t.runId, t.outcome, t.modelAnswer, s.key AS storyKey, i.key AS itemKey,
      i.contentJson AS itemJson,
      (SELECT json_group_object(f.key, f.value) FROM TraceFacet f
        WHERE f.traceSeq = t.seq AND f.key IN ${listOf(SCORED_FACETS)}) AS facetsJson
    FROM Trace t JOIN Item i ON i.id = t.itemId JOIN Story s ON s.id = i.storyId
    WHERE t.runId = ${runId} AND EXISTS (SELECT 1 FROM TraceFacet f
      WHERE f.traceSeq = t.seq AND f.key IN ${listOf([TWIN_FACET, LINK_FACET])})
    ORDER BY t.seq`;
  return stored.map(({ itemJson, facetsJson, ...trace }) => ({
    ...trace,
    question: JSON.parse(itemJson).question,
    facets: JSON.parse(facetsJson),
  }));
}

/** Oldest run first. An unknown id is an error. `hasNone`: no trace of them is linked or a twin. */
export async function getProbeScores(
  db: Db,
  ids: string[],
  hasNone = false,
): Promise<ProbeScores[]> {
  await listRuns(db, ids);
  return scoreRuns(ids, await listRuns(db), async (run) =>
    hasNone ? [] : scoredTraces(db, run.id),
  );
}
