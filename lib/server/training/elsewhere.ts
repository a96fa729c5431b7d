// The server's side of a training on another machine.
import { TomscopeError } from "#lib/schema/errors.ts";
import { isActive } from "#lib/schema/job.ts";
import type { Report, ReportReply, TrainingWork } from "#lib/schema/training/training-work.ts";
import { queueRecheck } from "#lib/server/checking/recheck.ts";
import { findJob, hasGoneSilent, toJob } from "#lib/server/jobs/stored-job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { beginAttempt } from "./begin-attempt.ts";
import { isSummaryDue, requireAttempt, storeEvent } from "./store-event.ts";
import { findTraining } from "./stored-training.ts";

export async function claimTraining(
  store: Store,
  id: string,
  checkpoint: number,
): Promise<TrainingWork> {
  const { name, isFinished, isElsewhere } = await findTraining(store.read, id);
  if (isFinished) throw new TomscopeError("conflict", `"${name}" is finished.`);
  const before = await store.write(async (tx) => {
    const job = await findJob(tx, id);
    if (isActive(toJob(job)) && !hasGoneSilent(job)) {
      const message = `"${name}" is being trained. Stop it first, or if its trainer died, wait a minute.`;
      throw new TomscopeError("conflict", message);
    }
    const held = { status: "running", supervised: false, heardAt: new Date() };
    await tx.job.update({
      where: { id },
      data: { ...held, stopRequested: false, errorJson: null },
    });
    await tx.training.update({ where: { id }, data: { isElsewhere: true } });
    return job;
  });
  try {
    return await beginAttempt(store, id, checkpoint);
  } catch (error) {
    // A claim from the wrong machine must not hide why the training failed, or where it ran.
    const status = before.status === "failed" ? "failed" : "stopped";
    const data = { status, errorJson: before.errorJson, heardAt: null };
    await store.write(async (tx) => {
      await tx.job.update({ where: { id }, data });
      await tx.training.update({ where: { id }, data: { isElsewhere } });
    });
    throw error;
  }
}

/** Also takes back a training that was given up for silent, if nobody has claimed it since. */
export async function receiveReport(
  store: Store,
  id: string,
  { attempt, event, progress, ending }: Report,
): Promise<ReportReply> {
  if (event) await storeEvent(store, id, attempt, event);
  return store.write(async (tx) => {
    requireAttempt(await findTraining(tx, id), attempt);
    const job = await findJob(tx, id);
    if (job.heardAt === null) return { stop: true };
    const alive = { status: "running", heardAt: new Date() };
    const ended = ending && {
      status: ending.status,
      errorJson: JSON.stringify(ending.error ?? null),
      stopRequested: false,
      heardAt: null,
    };
    const progressJson = progress && JSON.stringify(progress);
    await tx.job.update({ where: { id }, data: { ...(ended ?? alive), progressJson } });
    if (ending?.status === "done") {
      await tx.training.update({ where: { id }, data: { isFinished: true } });
    }
    if (ending || (event && isSummaryDue(event))) await queueRecheck(tx);
    return { stop: job.stopRequested };
  });
}
