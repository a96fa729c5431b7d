import { TomscopeError } from "#lib/schema/errors.ts";
import type { Metadata } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import { type TrainingSettings, validationRunOf } from "#lib/schema/training/training.ts";
import type { Answered, WorkEvent } from "#lib/schema/training/training-work.ts";
import { NEEDS_RECHECK } from "#lib/server/checking/recheck.ts";
import { conventionOf, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import type { Training as StoredTraining } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { type PreparedTrace, prepareTrace, storeTraces } from "#lib/server/traces/store-traces.ts";
import { advantagesOf } from "#lib/stats/advantages.ts";
import { trainingPrompt } from "#lib/strategies/trainable.ts";
import { scoreOutput } from "#lib/trace/rewards/score-output.ts";
import { readPositions } from "./splits.ts";
import { findTraining, settingsOf } from "./stored-training.ts";

type Event<Kind> = Extract<WorkEvent, { kind: Kind }>;

/** The rows that were asked, each with the model's answer as its call. */
export async function answeredRows(
  db: Db,
  datasetId: string,
  answers: Answered[],
  { model, strategy, prompt }: Pick<TrainingSettings, "model" | "strategy" | "prompt">,
): Promise<Row[]> {
  const rows = await readPositions(
    db,
    datasetId,
    answers.map(({ row }) => row),
  );
  return answers.map(({ output, finishReason }, index) => {
    const row = rows[index] as Row;
    const call = { ...trainingPrompt(strategy, row, prompt), output, finishReason, seed: null };
    return { ...row, model, strategy, calls: [call] };
  });
}

function withMetadata(row: Row, metadata: Metadata): Row {
  return { ...row, metadata: { ...row.metadata, ...metadata } };
}

/** An abandoned trace that has a label keeps its id, so a later attempt needs others. */
function idOf({ attempt }: StoredTraining, runId: string, step: number, place: number): string {
  return [runId, step, place + 1, ...(attempt > 1 ? [attempt] : [])].join("-");
}

async function rolloutTraces(
  db: Db,
  training: StoredTraining,
  { step, rollouts }: Event<"step">,
): Promise<PreparedTrace[]> {
  const settings = { ...settingsOf(training), model: training.name };
  const convention = conventionOf(await findDataset(db, settings.dataset));
  const rows = await answeredRows(db, settings.dataset, rollouts, settings);
  return rollouts.map(({ reward, parts }, place) => {
    const number = Math.floor(place / settings.group);
    const peers = rollouts.slice(number * settings.group, (number + 1) * settings.group);
    const advantage = advantagesOf(peers.map((peer) => peer.reward))[place % settings.group];
    const metadata = { step, group: `${step}-${number + 1}`, reward, rewards: parts, advantage };
    const row = withMetadata(rows[place] as Row, metadata);
    return prepareTrace(idOf(training, training.id, step, place), training.id, row, convention);
  });
}

async function validationTraces(
  db: Db,
  training: StoredTraining,
  { step, answers }: Event<"answers">,
): Promise<PreparedTrace[]> {
  const settings = { ...settingsOf(training), model: training.name };
  const dataset = await findDataset(db, settings.validation ?? settings.dataset);
  const convention = conventionOf(dataset);
  const rows = await answeredRows(db, dataset.id, answers, settings);
  const runId = validationRunOf(training.id);
  return answers.map(({ row: position, output }, index) => {
    const row = rows[index] as Row;
    const { reward, parts } = scoreOutput({ ...row, output }, { ...settings, convention });
    const scored = withMetadata(row, { step, group: undefined, reward, rewards: parts });
    return prepareTrace(idOf(training, runId, step, position), runId, scored, convention);
  });
}

export function requireAttempt(training: StoredTraining, attempt: number): void {
  if (training.attempt === attempt) return;
  throw new TomscopeError("conflict", "Another trainer has taken this training over.");
}

/** An event that arrives twice, as after a lost reply, is stored once. */
async function isStored(tx: Db, id: string, event: WorkEvent, first?: string): Promise<boolean> {
  if (event.kind === "step") {
    return (await tx.trainingStep.count({ where: { trainingId: id, step: event.step } })) > 0;
  }
  return first !== undefined && (await tx.trace.count({ where: { id: first } })) > 0;
}

/** Stores what a trainer reports, all of it or none. */
export async function storeEvent(
  store: Store,
  id: string,
  attempt: number,
  event: WorkEvent,
): Promise<void> {
  const training = await findTraining(store.read, id);
  const traces: PreparedTrace[] = [];
  if (event.kind === "step") traces.push(...(await rolloutTraces(store.read, training, event)));
  if (event.kind === "answers")
    traces.push(...(await validationTraces(store.read, training, event)));

  await store.write(async (tx) => {
    requireAttempt(await findTraining(tx, id), attempt);
    if (await isStored(tx, id, event, traces[0]?.id)) return;
    if (event.kind === "step") {
      await tx.trainingStep.create({
        data: { trainingId: id, step: event.step, loss: event.loss },
      });
    }
    await storeTraces(tx, traces);
    await tx.run.updateMany({ where: { id: traces[0]?.runId ?? "" }, data: NEEDS_RECHECK });
    const data = {
      ...(event.kind === "loaded" && { hardware: event.hardware }),
      ...(event.kind === "checkpoint" && { checkpoint: event.step }),
      ...("seconds" in event && { seconds: { increment: event.seconds } }),
    };
    await tx.training.update({ where: { id }, data });
  });
}

/** A run's summary goes over all its traces, so it is made again each time that they double. */
export function isSummaryDue(event: WorkEvent): boolean {
  return event.kind === "step" && Number.isInteger(Math.log2(event.step));
}
