import { createWriteStream } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { MAX_FILE_BYTES } from "#lib/formats/limits.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { type ImportResult, isActive, type Job, type UploadRequest } from "#lib/schema/job.ts";
import type { ColumnMap } from "#lib/schema/reading.ts";
import { toJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { importFile } from "./import-file.ts";
import { notArrived, saveParts } from "./multipart.ts";
import { importQueued } from "./waiting-work.ts";

export const MAX_UPLOAD_BYTES = MAX_FILE_BYTES;
const MAX_PARTS = 16;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

interface Upload extends UploadRequest {
  /** The names of a form's files, in order. Empty where the body was the file. */
  parts: string[];
}

function uploadFolder(store: Store): string {
  return path.join(store.directory, "uploads");
}

/** Files lie under their position in the upload, so that no sender's name chooses a path. */
export function pathOf(store: Store, jobId: string, position: number): string {
  return path.join(uploadFolder(store), jobId, String(position));
}

/** Keeps an uploaded file, with any companions in the same form, for a job to import. */
export async function receiveUpload(
  store: Store,
  request: UploadRequest,
  body: AsyncIterable<Uint8Array>,
  contentType: string,
): Promise<Job> {
  const id = randomId();
  const folder = path.join(uploadFolder(store), id);
  await mkdir(folder, { recursive: true });
  const upload: Upload = { ...request, parts: [] };
  try {
    if (/^multipart\/form-data\b/i.test(contentType)) {
      upload.parts = await saveParts(body, contentType, {
        pathOf: (position) => pathOf(store, id, position),
        maxFiles: MAX_PARTS,
        tooMany: new TomscopeError(
          "too-large",
          `This route takes a file and its companions, at most ${MAX_PARTS} in all. Send more to /uploads.`,
        ),
      });
    } else {
      await pipeline(body, createWriteStream(pathOf(store, id, 0)));
    }
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw notArrived(request.name, error);
  }
  const title = plainText(request.name);
  const requestJson = JSON.stringify(upload);
  const data = { id, kind: "import", title, status: "queued", supervised: true, requestJson };
  return toJob(await store.write((tx) => tx.job.create({ data })));
}

function toColumnMap(pairs: string[]): ColumnMap {
  const split = (pair: string, at: number): string[] => [pair.slice(0, at), pair.slice(at + 1)];
  return Object.fromEntries(pairs.map((pair) => split(pair, pair.indexOf("="))));
}

export function importUpload(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<ImportResult | undefined> {
  const asked: Upload | { upload: string } = JSON.parse(job.requestJson);
  if ("upload" in asked) return importQueued(store, job, hooks);
  const { parts, map, ...rest } = asked;
  const request = { ...rest, map: map && toColumnMap(map) };
  const main = Math.max(parts.indexOf(path.basename(request.name)), 0);
  const files = parts.map((name, position) => ({ name, path: pathOf(store, job.id, position) }));
  const cameWith = files.toSpliced(main, 1);
  const file = { ...request, path: pathOf(store, job.id, main), isUpload: true, cameWith };
  return importFile(store, file, hooks);
}

/** A folder's own time does not move while a file in it grows. */
async function lastWritten(folder: string): Promise<number> {
  const paths = [folder, ...(await readdir(folder)).map((name) => path.join(folder, name))];
  const stats = await Promise.all(paths.map((one) => stat(one)));
  return Math.max(...stats.map(({ mtimeMs }) => mtimeMs));
}

/** Removes each upload whose job has ended, however it ended, or that never got a job. */
export async function removeFinishedUploads(store: Store): Promise<void> {
  await mkdir(uploadFolder(store), { recursive: true });
  for (const id of await readdir(uploadFolder(store))) {
    const folder = path.join(uploadFolder(store), id);
    const job = await store.read.job.findUnique({ where: { id } });
    // An upload that fails removes its own folder, perhaps at this moment.
    const isFinished = job
      ? !isActive(toJob(job))
      : Date.now() - (await lastWritten(folder).catch(Date.now)) > ABANDONED_AFTER_MS;
    if (isFinished) await rm(folder, { recursive: true, force: true });
  }
}
