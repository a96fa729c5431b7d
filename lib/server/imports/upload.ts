import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { MAX_FILE_BYTES } from "#lib/formats/limits.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { ImportResult, Job, UploadRequest } from "#lib/schema/job.ts";
import type { ColumnMap } from "#lib/schema/reading.ts";
import { jobFile, jobFolder } from "#lib/server/jobs/job-files.ts";
import { queueJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";
import { importFile } from "./import-file.ts";
import { notArrived, saveParts } from "./multipart.ts";
import { importQueued } from "./waiting-work.ts";

export const MAX_UPLOAD_BYTES = MAX_FILE_BYTES;
const MAX_PARTS = 16;

interface Upload extends UploadRequest {
  /** The names of a form's files, in order. Empty where the body was the file. */
  parts: string[];
}

/** Keeps an uploaded file, with any companions in the same form, for a job to import. */
export async function receiveUpload(
  store: Store,
  request: UploadRequest,
  body: AsyncIterable<Uint8Array>,
  contentType: string,
): Promise<Job> {
  const id = randomId();
  const folder = jobFolder(store, id);
  await mkdir(folder, { recursive: true });
  const upload: Upload = { ...request, parts: [] };
  try {
    if (/^multipart\/form-data\b/i.test(contentType)) {
      upload.parts = await saveParts(body, contentType, {
        pathOf: (position) => jobFile(store, id, position),
        maxFiles: MAX_PARTS,
        tooMany: new TomscopeError(
          "too-large",
          `This route takes a file and its companions, at most ${MAX_PARTS} in all. Send more to /uploads.`,
        ),
      });
    } else {
      await pipeline(body, createWriteStream(jobFile(store, id, 0)));
    }
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw notArrived(request.name, error);
  }
  const job = { id, kind: "import", title: request.name, request: upload } as const;
  return store.write((tx) => queueJob(tx, job));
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
  const files = parts.map((name, position) => ({ name, path: jobFile(store, job.id, position) }));
  const cameWith = files.toSpliced(main, 1);
  const file = { ...request, path: jobFile(store, job.id, main), isUpload: true, cameWith };
  return importFile(store, file, hooks);
}
