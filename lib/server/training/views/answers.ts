import type { Outcome, Verdict } from "#lib/schema/record.ts";
import {
  type Answers,
  MOST_LISTED,
  MOST_SHOWN_CHARACTERS,
  type ShownRollout,
} from "#lib/schema/training/training-views.ts";
import type { Prisma } from "#lib/server/store/generated/client.ts";
import { toItem, WITH_STORY } from "#lib/server/store/items.ts";
import type { Db } from "#lib/server/store/store.ts";
import { readTracesBySeq, toRow } from "#lib/server/traces/stored-trace.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";

/** These rollouts, which answer one question, in the order of their steps. */
export async function readAnswers(
  db: Db,
  where: Prisma.RolloutWhereInput,
): Promise<Answers | null> {
  const orderBy = [{ step: "asc" }, { traceSeq: "asc" }] as const;
  const stored = await db.rollout.findMany({ where, orderBy: [...orderBy], take: MOST_LISTED });
  const traces = await readTracesBySeq(
    db,
    stored.map(({ traceSeq }) => traceSeq),
  );
  const [first] = traces;
  if (!first) return null;
  const rollouts = stored.flatMap((rollout): ShownRollout[] => {
    const trace = traces.find(({ seq }) => seq === rollout.traceSeq);
    if (!trace) return [];
    const call = toRow(trace).calls.at(-1);
    const reply = (call?.prefill ?? "") + (call?.output ?? "");
    const shown = {
      id: trace.id,
      step: rollout.step,
      isValidation: rollout.groupKey === null,
      output: reply.slice(0, MOST_SHOWN_CHARACTERS),
      isCut: reply.length > MOST_SHOWN_CHARACTERS,
      modelAnswer: trace.modelAnswer,
      outcome: trace.outcome as Outcome,
      verdict: trace.verdict as Verdict,
      words: trace.words,
      reward: rollout.reward,
      parts: JSON.parse(rollout.partsJson),
      advantage: rollout.advantage,
    };
    return [shown];
  });
  const { story, question, answer } = toItem(first.item);
  return { story, question, answer, rollouts };
}

/** How a list names each of these items. */
export async function questionTitles(db: Db, itemIds: string[]): Promise<Map<string, string>> {
  const items = await db.item.findMany({ where: { id: { in: itemIds } }, ...WITH_STORY });
  return new Map(items.map((item) => [item.id, itemTitle(toItem(item))]));
}
