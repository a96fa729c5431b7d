import { isActive, type Job } from "#lib/schema/job.ts";
import { toJob } from "#lib/server/jobs/stored-job.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { findPublication, type Publication } from "./catalogue.ts";

function requestFor({ id }: Publication): { kind: "fetch"; requestJson: string } {
  return { kind: "fetch", requestJson: JSON.stringify({ id }) };
}

export async function latestFetchJob(db: Db, publication: Publication): Promise<Job | null> {
  const where = requestFor(publication);
  const job = await db.job.findFirst({ where, orderBy: { createdAt: "desc" } });
  return job && toJob(job);
}

/** A second click, or a second tab, gets the job of the first. */
export function startFetch(store: Store, id: string): Promise<Job> {
  const publication = findPublication(id);
  return store.write(async (tx) => {
    const latest = await latestFetchJob(tx, publication);
    if (latest && isActive(latest)) return latest;
    const queued = { id: randomId(), title: publication.title, status: "queued", supervised: true };
    return toJob(await tx.job.create({ data: { ...queued, ...requestFor(publication) } }));
  });
}
