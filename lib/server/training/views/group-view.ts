import { TomscopeError } from "#lib/schema/errors.ts";
import {
  type GroupRequest,
  type GroupView,
  MOST_LISTED,
} from "#lib/schema/training/training-views.ts";
import type { Db } from "#lib/server/store/store.ts";
import { advantagesOf } from "#lib/stats/advantages.ts";
import { questionTitles, readAnswers } from "./answers.ts";
import type { Whole } from "./step-figures.ts";
import { findWatched } from "./watched.ts";

interface Listed {
  name: string;
  itemId: string;
  spread: number | null;
}

/** A trainer may log only every tenth step. */
async function nearestStep(db: Db, runId: string, wanted = 2 ** 31): Promise<number> {
  const [nearest] = await db.$queryRaw<{ step: Whole }[]>`
    SELECT DISTINCT step FROM Rollout WHERE runId = ${runId}
    ORDER BY abs(step - ${wanted}), step LIMIT 1`;
  return Number(nearest?.step ?? 0);
}

/** One group of a step, with its rollouts ranked by advantage. */
export async function getGroupView(db: Db, id: string, request: GroupRequest): Promise<GroupView> {
  const { name } = await findWatched(db, id);
  const step = await nearestStep(db, id, request.step);
  const listed = await db.$queryRaw<Listed[]>`
    SELECT r.groupKey AS name, min(t.itemId) AS itemId, max(r.reward) - min(r.reward) AS spread
    FROM Rollout r CROSS JOIN Trace t ON t.seq = r.traceSeq
    WHERE r.runId = ${id} AND r.step = ${step} AND r.groupKey IS NOT NULL
    GROUP BY r.groupKey ORDER BY spread DESC, min(t.seq) LIMIT ${MOST_LISTED}`;
  const group = request.group ?? listed[0]?.name;
  const answers = group && (await readAnswers(db, { runId: id, step, groupKey: group }));
  if (!group || !answers) {
    throw new TomscopeError("not-found", `"${name}" has no such group of rollouts.`);
  }

  const rewards = answers.rollouts.flatMap(({ reward }) => reward ?? []);
  const isAdvantageDerived =
    rewards.length === answers.rollouts.length &&
    answers.rollouts.every(({ advantage }) => advantage === null);
  const derived = isAdvantageDerived ? advantagesOf(rewards) : [];
  const rollouts = answers.rollouts
    .map((rollout, index) => ({ ...rollout, advantage: derived[index] ?? rollout.advantage }))
    .sort((a, b) => (b.advantage ?? 0) - (a.advantage ?? 0));
  const titles = await questionTitles(
    db,
    listed.map(({ itemId }) => itemId),
  );
  const groups = listed.map(({ name: key, itemId, spread }) => ({
    group: key,
    question: titles.get(itemId) ?? "",
    spread: spread === null ? null : Number(spread),
  }));
  return { ...answers, rollouts, step, group, groups, isAdvantageDerived };
}
