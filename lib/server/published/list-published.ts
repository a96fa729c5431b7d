import type { Published } from "#lib/schema/files/published.ts";
import type { Db } from "#lib/server/store/store.ts";
import { CATALOGUE, type Publication } from "./catalogue.ts";
import { latestFetchJob } from "./fetch-job.ts";
import { findReceipt } from "./receipts.ts";

export async function describePublication(db: Db, publication: Publication): Promise<Published> {
  const { id, title, kind, summary, terms, caveat = null, repository, commit, parts } = publication;
  // The job is read first, so that one which is done never comes without all that it stored.
  const job = await latestFetchJob(db, publication);
  const receipts = await Promise.all(parts.map((part) => findReceipt(db, publication, part)));
  const stored = receipts.filter((receipt) => receipt !== null);
  return {
    id,
    title,
    kind,
    summary,
    ...terms,
    caveat,
    repository,
    commit,
    parts: parts.length,
    storedParts: stored.length,
    datasetId: stored[0]?.datasets[0]?.id ?? null,
    job,
  };
}

export function listPublished(db: Db): Promise<Published[]> {
  return Promise.all(CATALOGUE.map((publication) => describePublication(db, publication)));
}
