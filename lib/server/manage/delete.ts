import { TomscopeError } from "#lib/schema/errors.ts";
import type { Job } from "#lib/schema/job.ts";
import type { Deletable, Deletion } from "#lib/schema/manage.ts";
import { forgetImportedArchives } from "#lib/server/imports/imported-files.ts";
import { queueJob } from "#lib/server/jobs/stored-job.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { removeWeights } from "#lib/server/training/weights.ts";
import { countOf } from "#lib/text/wording.ts";
import { idsOf, planDeletion } from "./plan-deletion.ts";

function requireConsent({ obstacle, labels, people }: Deletion, confirmed: number): void {
  if (obstacle) throw new TomscopeError("conflict", obstacle);
  if (labels === confirmed) return;
  const lost = `${countOf(labels, "label")} by ${countOf(people, "person", "people")}`;
  throw new TomscopeError(
    "conflict",
    `This would delete ${lost}, so nothing was deleted. To go ahead, confirm that number with ?labels=${labels}.`,
  );
}

/** Its items and assignments go with its row. Labels on its runs are left to the caller. */
async function removeStudy(tx: Db, studyId: string): Promise<void> {
  await tx.invite.deleteMany({ where: { studyId } });
  await tx.apiToken.deleteMany({ where: { studyId } });
  await tx.study.delete({ where: { id: studyId } });
}

/** Counts and hides in one transaction, so that no label can arrive in between. */
async function hide(tx: Db, kind: Deletable, id: string, labels: number): Promise<Deletion> {
  const { deletion, jobs } = await planDeletion(tx, kind, id);
  requireConsent(deletion, labels);
  const [runs, datasets] = [idsOf(deletion.runs), idsOf(deletion.datasets)];
  await tx.$executeRaw`UPDATE Run SET staged = TRUE WHERE id IN ${listOf(runs)}`;
  await tx.$executeRaw`UPDATE Dataset SET staged = TRUE WHERE id IN ${listOf(datasets)}`;
  await tx.$executeRaw`DELETE FROM Job WHERE id IN ${listOf(jobs)}`;
  await tx.$executeRaw`DELETE FROM Training WHERE id IN ${listOf(idsOf(deletion.trainings))}`;
  await tx.$executeRaw`
    DELETE FROM MethodComparison WHERE contentJson ->> 'generated' IN ${listOf(datasets)}`;
  await tx.tour.deleteMany({ where: { id: { in: idsOf(deletion.tours) } } });
  for (const study of deletion.studies) await removeStudy(tx, study.id);
  await forgetImportedArchives(tx);
  return deletion;
}

/**
 * Leaves the rows staged, as a killed import does, and resolves to the job that sweeps them.
 * Should that job never finish, the next import sweeps them.
 */
export async function deleteRuns(
  store: Store,
  kind: Exclude<Deletable, "studies">,
  id: string,
  labels: number,
): Promise<Job> {
  const { job, trainings } = await store.write(async (tx) => {
    const deletion = await hide(tx, kind, id, labels);
    const name = kind === "demo" ? "the demo" : deletion[kind][0]?.name;
    const job = await queueJob(tx, { kind: "delete", title: `Delete ${name}` });
    return { job, trainings: deletion.trainings };
  });
  for (const training of trainings) await removeWeights(training.id);
  return job;
}

export async function deleteStudy(store: Store, id: string, labels: number): Promise<undefined> {
  await store.write(async (tx) => {
    await hide(tx, "studies", id, labels);
    await tx.latestLabel.deleteMany({ where: { study: id } });
    await tx.labelRevision.deleteMany({ where: { study: id } });
  });
}
