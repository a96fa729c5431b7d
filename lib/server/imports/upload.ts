import { createWriteStream } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { TomscopeError } from "#lib/schema/errors.ts";
import { type ImportResult, isActive, type Job, type UploadRequest } from "#lib/schema/job.ts";
import { toJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { importFile } from "./import-file.ts";

export const MAX_UPLOAD_BYTES = 4 * 1024 ** 3;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

function uploadFolder(store: Store): string {
  return path.join(store.directory, "uploads");
}

/** Keeps an uploaded file, under its job's id, for that job to import. */
export async function receiveUpload(
  store: Store,
  request: UploadRequest,
  body: AsyncIterable<Uint8Array>,
): Promise<Job> {
  const id = randomId();
  const file = path.join(uploadFolder(store), id);
  await mkdir(uploadFolder(store), { recursive: true });
  try {
    await pipeline(body, createWriteStream(file));
  } catch (error) {
    await rm(file, { force: true });
    if (error instanceof TomscopeError) throw error;
    throw new TomscopeError("bad-file", `${request.name} did not arrive whole. Try again.`, {
      cause: error,
    });
  }
  const title = plainText(request.name);
  const requestJson = JSON.stringify(request);
  const data = { id, kind: "import", title, status: "queued", supervised: true, requestJson };
  return toJob(await store.write((tx) => tx.job.create({ data })));
}

export function importUpload(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<ImportResult> {
  const request: UploadRequest = JSON.parse(job.requestJson);
  return importFile(store, { ...request, path: path.join(uploadFolder(store), job.id) }, hooks);
}

/** Removes each upload whose job has ended, however it ended, or that never got a job. */
export async function removeFinishedUploads(store: Store): Promise<void> {
  await mkdir(uploadFolder(store), { recursive: true });
  for (const id of await readdir(uploadFolder(store))) {
    const file = path.join(uploadFolder(store), id);
    const job = await store.read.job.findUnique({ where: { id } });
    const isFinished = job
      ? !isActive(toJob(job))
      : Date.now() - (await stat(file)).mtimeMs > ABANDONED_AFTER_MS;
    if (isFinished) await rm(file, { force: true });
  }
}
