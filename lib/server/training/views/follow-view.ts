import { type FollowView, MOST_LISTED } from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findTrace } from "#lib/server/traces/stored-trace.ts";
import { questionTitles, readAnswers } from "./answers.ts";
import { findWatched } from "./watched.ts";

interface Followed {
  itemId: string;
  trace: string;
  /** Its share of right answers at its last step, less that at its first. */
  change: number;
}

function followedQuestions(db: Db, runId: string): Promise<Followed[]> {
  return db.$queryRaw<Followed[]>`
    WITH Visit AS (
      SELECT t.itemId, r.step, min(t.seq) AS seq, avg(t.outcome = 'right') AS share,
        min(r.step) OVER (PARTITION BY t.itemId) AS first,
        max(r.step) OVER (PARTITION BY t.itemId) AS last
      FROM Rollout r CROSS JOIN Trace t ON t.seq = r.traceSeq
      WHERE r.runId = ${runId} GROUP BY t.itemId, r.step
    ), Question AS (
      SELECT itemId, min(seq) AS seq, total(share * ((step = last) - (step = first))) AS change
      FROM Visit WHERE first < last GROUP BY itemId
    )
    SELECT q.itemId, t.id AS trace, q.change FROM Question q JOIN Trace t ON t.seq = q.seq
    ORDER BY q.change = 0, q.change DESC, q.seq LIMIT ${MOST_LISTED}`;
}

function changeOf({ change }: Followed): "learnt" | "lost" | "same" {
  if (Number(change) === 0) return "same";
  return change > 0 ? "learnt" : "lost";
}

/** One question's answers, step after step: in validation, or wherever a log meets it again. */
export async function getFollowView(db: Db, id: string, trace?: string): Promise<FollowView> {
  const { training } = await findWatched(db, id);
  const runId = training?.validationRun ?? id;
  const followed = await followedQuestions(db, runId);
  const itemId = trace === undefined ? followed[0]?.itemId : (await findTrace(db, trace)).itemId;
  const titles = await questionTitles(
    db,
    followed.map((question) => question.itemId),
  );
  const questions = followed.map((question) => ({
    trace: question.trace,
    question: titles.get(question.itemId) ?? "",
    change: changeOf(question),
    isChosen: question.itemId === itemId,
  }));
  const where = { runId: { in: [id, runId] }, trace: { itemId } };
  return { questions, chosen: itemId === undefined ? null : await readAnswers(db, where) };
}
